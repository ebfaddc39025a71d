// The camera, the controls and the clock. An address that ends in #2.5 opens paused at 2.5 seconds.
"use strict";
const element = id => document.getElementById(id);
const ZOOM = 3;

class Camera {
    constructor([ low, high ], aspect) {
        this.target = scale(add(low, high), 0.5);
        [this.yaw, this.pitch] = recording.dimension == 2 ? [ 0, 0 ] : [ 0.3, 0.45 ];
        const [right, up, back] = this.axes(), isFlat = recording.dimension == 2;
        const needed = arm =>
            ZOOM * 1.12 * Math.max(Math.abs(dot(arm, right)) / aspect, Math.abs(dot(arm, up))) +
            (isFlat ? 0 : dot(arm, back));
        this.distance = Math.max(...boxLines(low, high).map(corner => needed(sub(corner, this.target)))) || 1;
        this.tile = 2 * 10 ** Math.round(Math.log10(this.distance / 15));
    }

    axes() {
        const {sin, cos} = Math, right = [ cos(this.yaw), 0, -sin(this.yaw) ];
        const back = [ sin(this.yaw) * cos(this.pitch), sin(this.pitch), cos(this.yaw) * cos(this.pitch) ];
        return [ right, cross(back, right), back ];
    }

    // By rows, with no far plane.
    matrix(aspect) {
        const [right, up, back] = this.axes(), eye = add(this.target, scale(back, this.distance));
        const row = (axis, factor, shift = 0) => [...scale(axis, factor), shift - factor * dot(axis, eye)];
        return [
            row(right, ZOOM / aspect), row(up, ZOOM), row(back, -1, -this.distance / 25), row(back, -1)
        ];
    }

    // The drag is in heights of the view.
    drag(x, y, pans) {
        const [right, up] = this.axes();
        if (pans || recording.dimension == 2) {
            this.target =
                add(this.target, scale(sub(scale(up, y), scale(right, x)), 2 * this.distance / ZOOM));
        } else {
            this.yaw -= 3 * x;
            this.pitch = Math.max(-1.55, Math.min(1.55, this.pitch + 3 * y));
        }
    }
}

class Player {
    constructor(canvas, renderer) {
        Object.assign(this, {canvas, renderer, index : 0, time : 0, playing : false});
        this.stage = recording.focus || stage();
        this.fit();
        element("scrub").max = recording.frames.length - 1;
        this.listen();
        const asked = parseFloat(location.hash.slice(1));
        this.show(this.frameAt(asked || 0));
        this.play(Number.isNaN(asked));
    }

    // The view follows the window's shape until the user steers it.
    fit() {
        if (!this.isSteered)
            this.camera = new Camera(this.stage, this.canvas.clientWidth / this.canvas.clientHeight || 1);
    }

    listen() {
        const canvas = this.canvas, repaint = () => this.draw();
        const steer = () => {
            this.isSteered = true;
            repaint();
        };
        const seek = index => {
            this.play(false);
            this.show(index);
        };
        element("play").onclick = () => this.play(!this.playing);
        element("scrub").oninput = event => seek(+event.target.value);
        document.querySelectorAll("[type=checkbox]").forEach(box => box.onchange = repaint);
        onresize = () => {
            this.fit();
            repaint();
        };
        onkeydown = event => {
            if (event.target.matches?.("input, button"))
                return;
            if (event.key == " ")
                this.play(!this.playing);
            if (event.key == "ArrowLeft" || event.key == "ArrowRight")
                seek(this.index + (event.key == "ArrowLeft" ? -1 : 1));
        };
        canvas.oncontextmenu = event => event.preventDefault();
        canvas.onpointerdown = event => this.pointer = event;
        onpointerup = onpointercancel = () => this.pointer = null;
        onpointermove = event => {
            if (!this.pointer)
                return;
            const [x, y] = [ "clientX", "clientY" ].map(axis => (event[axis] - this.pointer[axis]) /
                                                                canvas.clientHeight);
            this.camera.drag(x, y, event.shiftKey || event.buttons > 1);
            this.pointer = event;
            steer();
        };
        canvas.onwheel = event => {
            event.preventDefault();
            this.camera.distance *= Math.exp(event.deltaY / 800);
            steer();
        };
    }

    frameAt(time) {
        return Math.max(0, recording.frames.findLastIndex(frame => frame.time <= time + 1e-4));
    }

    play(playing) {
        this.playing = playing;
        element("play").textContent = playing ? "Pause" : "Play";
        clearInterval(this.clock);
        let last = performance.now();
        this.time = recording.frames[this.index].time;
        if (playing)
            this.clock = setInterval(() => {
                this.time += Math.min(performance.now() - last, 250) / 1000;
                last = performance.now();
                // The last frame stays for a second.
                if (this.time > recording.frames.at(-1).time + 1)
                    this.time = recording.frames[0].time;
                if (this.frameAt(this.time) != this.index)
                    this.show(this.frameAt(this.time));
            }, 16);
    }

    show(index) {
        element("scrub").value = this.index = Math.max(0, Math.min(index, recording.frames.length - 1));
        element("time").textContent = recording.frames[this.index].time.toFixed(2) + " s";
        element("caption").textContent = recording.frames[this.index].caption;
        this.draw();
    }

    draw() {
        const {clientWidth : width, clientHeight : height} = this.canvas,
                                                   frame = recording.frames[this.index];
        for (const [side, size] of [[ "width", width ], [ "height", height ]]) {
            if (this.canvas[side] != Math.round(size * devicePixelRatio))
                this.canvas[side] = Math.round(size * devicePixelRatio);
        }
        const view = this.camera.matrix(width / height), isShown = name => element("show-" + name).checked;
        this.renderer.draw(frame, view, this.camera.tile,
                           {contacts : isShown("contacts"), marks : isShown("marks")});
        element("labels").replaceChildren(
            ...(isShown("labels") ? frame.labels : []).flatMap(({point, text}) => {
                const [x, y, , depth] = view.map(row => dot(row, point) + row[3]),
                               label = document.createElement("span");
                label.textContent = text;
                Object.assign(
                    label.style,
                    {left : (1 + x / depth) * width / 2 + "px", top : (1 - y / depth) * height / 2 + "px"});
                return depth > 0 ? [ label ] : [];
            }));
    }
}

let player;
addEventListener("DOMContentLoaded", () => {
    document.title = element("title").textContent = recording.title;
    element("help").textContent =
        (recording.dimension == 2 ? "Drag to pan" : "Drag to orbit, shift-drag to pan") + ", scroll to zoom";
    const gl = element("view").getContext("webgl2", {alpha : false});
    if (gl && recording.frames.length)
        player = new Player(element("view"), new Renderer(gl));
    else
        element("caption").textContent = gl ? "No frame was recorded." : "This page needs WebGL 2.";
});
