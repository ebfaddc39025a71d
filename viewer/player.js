// The controls and the clock. An address that ends in #2.5 or #frame=150 opens paused at that moment.
"use strict";
// Browsers ignore a page that changes its address much more often than this, in milliseconds.
const ADDRESS_DELAY = 120;
const KEY_DRAG = 30, KEY_ZOOM = 1.25;

const lastFrame = () => recording.frames.length - 1;

function nearestFrame(time) {
    const {frames} = recording, before = Math.max(0, lastThat(frames.length, i => frames[i].time <= time));
    return before < lastFrame() && frames[before + 1].time - time < time - frames[before].time ? before + 1
                                                                                               : before;
}

// Undefined if the address names no moment.
function frameOfAddress(hash) {
    const [, isFrame, number] = /^#(frame=)?(-?[\d.]+(e[-+]?\d+)?)/.exec(hash) ?? [];
    return Number.isNaN(+number) ? undefined : isFrame ? Math.round(number) : nearestFrame(+number);
}

class Player {
    constructor() {
        Object.assign(
            this, {view : element("scene"), index : 0, playing : false, stage : recording.focus || stage()});
        // Enough for the time that is shown to name its frame.
        const names = digits =>
            recording.frames.every(({time}, i) => nearestFrame(+time.toFixed(digits)) == i);
        this.digits = [ 2, 3, 4, 5, 6 ].find(names) ?? 3;
        this.plot = new Plot(element("plot"), index => this.seek(index));
        this.camera = new Camera(this.view, this.stage);
        element("scrub").max = lastFrame();
        element("show-visuals").parentElement.hidden = !recording.visuals.length;
        this.listenToControls();
        this.listenToView();
        this.listenToKeys();
        this.connect();
        const asked = frameOfAddress(location.hash);
        asked === undefined ? this.play(true) : this.seek(asked);
    }

    // Takes a new canvas, since the browser need not ever restore a lost context.
    connect() {
        const canvas = make("canvas", {id : "view"}), gl = canvas.getContext("webgl2", {alpha : false});
        this.renderer = gl && new Renderer(gl);
        element("view").replaceWith(canvas);
        element("notice").hidden = !!gl;
        canvas.addEventListener("webglcontextlost", () => setTimeout(() => this.connect(), 100));
        if (!gl)
            setTimeout(() => this.connect(), 1000);
        this.draw();
    }

    listenToControls() {
        const clicks = {
            play : () => this.play(!this.playing),
            back : () => this.seek(this.index - 1),
            forward : () => this.seek(this.index + 1),
            reset : () => this.resetView(),
            close : () => this.select(undefined),
        };
        Object.entries(clicks).forEach(([ id, action ]) => element(id).onclick = action);
        element("scrub").oninput = event => this.seek(+event.target.value);
        document.querySelectorAll("[type=checkbox]").forEach(box => box.onchange = () => this.draw());
        onpageshow = () => this.draw();
        onhashchange = () => {
            const asked = frameOfAddress(location.hash);
            asked === undefined ? this.play(true) : this.seek(asked);
        };
        // The view follows the window's shape until the user steers it.
        new ResizeObserver(() => {
            if (!this.isSteered)
                this.camera = new Camera(this.view, this.stage);
            this.draw();
        }).observe(this.view);
    }

    listenToView() {
        listenForGestures(this.view, {
            drag : (move, pans) => this.steer(() => this.camera.drag(move, pans)),
            zoom : (factor, place) => this.steer(() => {
                const depth = this.renderer?.pick(this.items, this.camera, place)?.depth;
                this.camera.zoom(factor,
                                 element("follow").checked ? undefined : this.camera.unproject(place, depth));
            }),
            click :
                place => { this.select(this.renderer?.pick(this.items, this.camera, place)?.item.subject); },
        });
    }

    listenToKeys() {
        const drag = (x, y) => event =>
            this.steer(() => this.camera.drag([ x * KEY_DRAG, y * KEY_DRAG ], event.shiftKey));
        const zoom = factor => () => this.steer(() => this.camera.zoom(factor));
        const step = frames => event => this.seek(this.index + frames * (event.shiftKey ? 10 : 1));
        const keys = new Map([
            [ " ", () => this.play(!this.playing) ],
            [ "arrowleft", step(-1) ],
            [ "arrowright", step(1) ],
            [ "home", () => this.seek(0) ],
            [ "end", () => this.seek(lastFrame()) ],
            [ "w", drag(0, 1) ],
            [ "a", drag(1, 0) ],
            [ "s", drag(0, -1) ],
            [ "d", drag(-1, 0) ],
            [ "+", zoom(1 / KEY_ZOOM) ],
            [ "=", zoom(1 / KEY_ZOOM) ],
            [ "-", zoom(KEY_ZOOM) ],
            [ "r", () => this.resetView() ],
            [ "n", event => this.selectNext(event.shiftKey ? -1 : 1) ],
            [ "f", () => this.selected && element("follow").click() ],
            [ "escape", () => this.select(undefined) ],
        ]);
        // Space works a control only for someone who has come to it with Tab.
        let isTabbing = false;
        const actionOf = event => {
            const isControl =
                isTabbing && event.key == " " && event.target.matches("button, summary, [type=checkbox]");
            return isControl || event.ctrlKey || event.metaKey || event.altKey
                       ? undefined
                       : keys.get(event.key.toLowerCase());
        };
        addEventListener("pointerdown", () => isTabbing = false);
        onkeyup = event => void (actionOf(event) && event.preventDefault());
        onkeydown = event => {
            isTabbing ||= event.key == "Tab";
            if (actionOf(event)) {
                event.preventDefault();
                actionOf(event)(event);
            }
        };
    }

    steer(move) {
        move();
        this.isSteered = true;
        this.draw();
    }

    resetView() {
        this.isSteered = element("follow").checked = false;
        this.camera = new Camera(this.view, this.stage);
        this.draw();
    }

    select(subject) {
        this.selected = subject;
        this.followed = undefined;
        element("follow").checked &&= !!subject;
        this.draw();
    }

    selectNext(direction) {
        const subjects = [...new Map(this.items.map(({subject}) => [nameOf(subject), subject])).values() ];
        const at = subjects.findIndex(subject => isSame(subject, this.selected));
        this.select(subjects.at((at < 0 ? Math.min(direction, 0) : at + direction) % subjects.length));
    }

    // Centres the selection at first, and then moves with it, so that panning still works.
    follow() {
        const place =
            element("follow").checked ? find(this.selected, this.index)?.pose.slice(0, 3) : undefined;
        if (place)
            this.camera.target = add(place, sub(this.camera.target, this.followed ?? this.camera.target));
        this.isSteered ||= !!place;
        this.followed = place;
    }

    play(playing) {
        this.playing = playing;
        clearInterval(this.clock);
        const {frames} = recording;
        let last = performance.now(), time = frames[this.index].time;
        if (playing)
            this.clock = setInterval(() => {
                time += Math.min(performance.now() - last, 250) / 1000;
                last = performance.now();
                // The last frame stays for a second.
                if (time > frames.at(-1).time + 1)
                    time = frames[0].time;
                if (nearestFrame(time) != this.index) {
                    this.index = nearestFrame(time);
                    this.draw();
                }
            }, 16);
        this.updateAddress();
        this.draw();
    }

    seek(index) {
        this.index = Math.max(0, Math.min(index, lastFrame()));
        this.play(false);
    }

    // At once, and again after a delay if there were more changes meanwhile. A page inside a notebook has no
    // address.
    updateAddress() {
        const time = "#" + recording.frames[this.index].time.toFixed(this.digits);
        const hash = this.playing ? "" : frameOfAddress(time) == this.index ? time : "#frame=" + this.index;
        if (this.addressTimer || hash == location.hash ||
            !["file:", "http:", "https:"].includes(location.protocol))
            return;
        history.replaceState(null, "", location.href.split("#")[0] + hash);
        this.addressTimer = setTimeout(() => {
            this.addressTimer = undefined;
            // An address that the user has just typed is about to be followed.
            if (location.hash == hash)
                this.updateAddress();
        }, ADDRESS_DELAY);
    }

    // Everything that is shown follows from the player's state and the switches.
    draw() {
        const frame = recording.frames[this.index], seconds = ({time}) => time.toFixed(this.digits);
        const shown = Object.fromEntries([ "contacts", "joints", "marks", "labels", "visuals" ].map(
            name => [name, element("show-" + name).checked]));
        element("play").textContent = this.playing ? "Pause" : "Play";
        element("scrub").value = this.index;
        element("frame").textContent = `Frame ${this.index} of ${lastFrame()}`;
        element("time").textContent = `${seconds(frame)} s`;
        element("length").textContent = `of ${seconds(recording.frames.at(-1))} s`;
        element("caption").textContent = frame.caption;
        this.follow();
        this.items = itemsOf(this.index, shown, this.selected);
        this.renderer?.draw(frame, this.items, this.camera, shown);
        showLabels(shown.labels ? frame.labels : [], this.camera);
        showInspector(this.selected, this.index, subject => this.select(subject));
        this.plot.draw(this.index);
    }
}

let player;
addEventListener("DOMContentLoaded", () => {
    document.title = element("title").textContent = recording.title;
    element("drag-help").textContent = recording.dimension == 2 ? "Pan" : "Orbit, or with Shift pan";
    if (recording.frames.length)
        player = new Player();
    else
        element("caption").textContent = "No frame was recorded.";
});
