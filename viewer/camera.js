// The camera, and the gestures that steer it. Places on the screen are in pixels from the view's corner.
"use strict";
const ZOOM = 3;
// A pointer that moves fewer pixels than this has clicked.
const CLICK_SLOP = 5;

class Camera {
    constructor(view, [ low, high ]) {
        this.view = view;
        this.target = scale(add(low, high), 0.5);
        [this.yaw, this.pitch] = recording.dimension == 2 ? [ 0, 0 ] : [ 0.3, 0.45 ];
        const [right, up, back] = this.axes(), isFlat = recording.dimension == 2;
        const needed = arm =>
            ZOOM * 1.12 * Math.max(Math.abs(dot(arm, right)) / this.aspect(), Math.abs(dot(arm, up))) +
            (isFlat ? 0 : dot(arm, back));
        this.distance = Math.max(...boxLines(low, high).map(corner => needed(sub(corner, this.target)))) || 1;
        this.opening = this.distance;
        this.tile = 2 * 10 ** Math.round(Math.log10(this.distance / 15));
    }

    aspect() {
        return this.view.clientWidth / this.view.clientHeight || 1;
    }

    axes() {
        const {sin, cos} = Math, right = [ cos(this.yaw), 0, -sin(this.yaw) ];
        const back = [ sin(this.yaw) * cos(this.pitch), sin(this.pitch), cos(this.yaw) * cos(this.pitch) ];
        return [ right, cross(back, right), back ];
    }

    // By rows, with no far plane.
    matrix() {
        const [right, up, back] = this.axes(), eye = add(this.target, scale(back, this.distance));
        const row = (axis, factor, shift = 0) => [...scale(axis, factor), shift - factor * dot(axis, eye)];
        return [
            row(right, ZOOM / this.aspect()), row(up, ZOOM), row(back, -1, -this.distance / 25), row(back, -1)
        ];
    }

    // A point's place on the screen, and its depth.
    project(point) {
        const [x, y, , depth] = this.matrix().map(row => dot(row, point) + row[3]);
        return [
            (1 + x / depth) * this.view.clientWidth / 2, (1 - y / depth) * this.view.clientHeight / 2, depth
        ];
    }

    unproject([ x, y ], depth = this.distance) {
        const [right, up, back] = this.axes(), pixel = 2 * depth / (ZOOM * this.view.clientHeight);
        const across =
            add(scale(right, x - this.view.clientWidth / 2), scale(up, this.view.clientHeight / 2 - y));
        return add(add(this.target, scale(back, this.distance - depth)), scale(across, pixel));
    }

    drag([ x, y ], pans) {
        if (pans || recording.dimension == 2) {
            this.target = add(this.target, sub(this.unproject([ 0, 0 ]), this.unproject([ x, y ])));
        } else {
            this.yaw -= 3 * x / this.view.clientHeight;
            this.pitch = Math.max(-1.55, Math.min(1.55, this.pitch + 3 * y / this.view.clientHeight));
        }
    }

    // Scales the distance, and keeps `point` where it is on the screen.
    zoom(factor, point = this.target) {
        const distance = Math.max(this.opening / 1e4, Math.min(this.distance * factor, this.opening * 1e3));
        this.target = add(point, scale(sub(this.target, point), distance / this.distance));
        this.distance = distance;
    }
}

// Calls `drag` with a move and whether it pans, `zoom` with a factor and a place, and `click` with a place.
function listenForGestures(view, {drag, zoom, click}) {
    const pointers = new Map();
    const placeOf =
        ({clientX,
          clientY}) => [clientX - view.getBoundingClientRect().x, clientY - view.getBoundingClientRect().y];
    let travel = 0;
    view.oncontextmenu = event => event.preventDefault();
    view.onpointerdown = event => {
        travel = pointers.size || event.button ? Infinity : 0;
        pointers.set(event.pointerId, placeOf(event));
    };
    onpointerup = onpointercancel = event => {
        if (pointers.delete(event.pointerId) && travel < CLICK_SLOP && event.type == "pointerup")
            click(placeOf(event));
    };
    onpointermove = event => {
        const last = pointers.get(event.pointerId), place = placeOf(event);
        if (!last || (travel = Math.max(travel, Math.hypot(...sub(place, last)))) < CLICK_SLOP)
            return;
        const other = [...pointers.values() ].find(own => own != last);
        pointers.set(event.pointerId, place);
        if (!other)
            return drag(sub(place, last), event.shiftKey || event.buttons > 1);
        const [before, after] = [ last, place ].map(own => Math.max(1, Math.hypot(...sub(own, other))));
        drag(scale(sub(place, last), 0.5), true);
        zoom(before / after, scale(add(place, other), 0.5));
    };
    view.addEventListener("wheel", event => {
        event.preventDefault();
        // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
        const pixels = event.deltaY * (event.deltaMode ? 32 : 1),
              gain = event.ctrlKey && Math.abs(pixels) < 50 ? 8 : 1;
        zoom(Math.exp(gain * pixels / 800), placeOf(event));
    }, {passive : false});
}
