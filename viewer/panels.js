// What is shown beside the picture: labels, the inspector and the plot.
"use strict";
const element = id => document.getElementById(id);
const make = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
};
const STATE_NAMES = [ "gone", "awake", "asleep", "kinematic", "fixed", "disabled" ];

// Each label goes as near to its point as the view's edges and the earlier labels allow.
function showLabels(labels, camera) {
    const {clientWidth : width, clientHeight : height} = camera.view, taken = [], GAP = 3;
    const seen = labels
                     .map(({point, text}) =>
                              ({place : camera.project(point), span : make("span", {textContent : text})}))
                     .filter(({place : [ x, y, depth ]}) =>
                                 depth > 0 && x >= 0 && x <= width && y >= 0 && y <= height);
    element("labels").replaceChildren(...seen.map(label => label.span));
    seen.forEach(label => label.size = [ label.span.offsetWidth + GAP, label.span.offsetHeight + GAP ]);
    for (const {place : [ x, y ], size : [ w, h ], span} of seen) {
        const left = Math.max(GAP, Math.min(x - w / 2, width - w)), wanted = Math.max(GAP, y - h);
        const beside = taken.filter(box => box.left < left + w && left < box.right);
        const isFree = top =>
            top >= 0 && top + h <= height && beside.every(box => box.bottom <= top || top + h <= box.top);
        const [top] = [ wanted, ...beside.flatMap(box => [box.top - h, box.bottom]) ].filter(isFree).sort(
            (a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
        if (top === undefined)
            span.remove();
        else
            taken.push({left, right : left + w, top, bottom : top + h});
        Object.assign(span.style, {left : left + "px", top : top + "px"});
    }
}

const nameOf = ({isBody, index}) => (isBody ? "Body " : "Collider ") + index;
const rounded = (value, quantum) =>
    String(+value.toFixed(Math.max(0, Math.min(20, Math.ceil(-Math.log10(quantum) - 1e-3)))));

function factsOf(subject, {userData, state = FIXED, pose, linvel, angvel}) {
    const {dimension, quanta} = recording, isFlat = dimension == 2;
    const list = (numbers, quantum) => numbers.map(value => rounded(value, quantum)).join(", ");
    const angle = 2 * Math.atan(pose[5] / pose[6]);
    return {
        "Handle" : `index ${subject.index}, generation ${subject.generation}`,
        "User data" : userData,
        "State" : STATE_NAMES[state],
        "Position" : list(pose.slice(0, dimension), quanta[0]),
        "Rotation" : list(isFlat ? [ angle ] : scale(pose.slice(3), pose[6] < 0 ? -1 : 1), 2 * quanta[1]),
        "Velocity" : list((linvel ?? [ 0, 0, 0 ]).slice(0, dimension), quanta[2]),
        "Spin" : list((angvel ?? [ 0, 0, 0 ]).slice(isFlat ? 2 : 0), quanta[3]),
    };
}

// What touches any of a subject's colliders, with the sum of the impulses.
function contactsOf(subject, frame) {
    const others = new Map();
    recording.colliders.forEach(({pairs, track}, index) => {
        if ((subject.isBody ? track.at(frame)?.parent : index) != subject.index)
            return;
        for (const [partner, levels] of pairs) {
            const other = levels.at(frame) && subjectOf(partner, frame);
            if (other)
                others.set(nameOf(other), {
                    other,
                    impulse : impulseOf(levels.at(frame)) + (others.get(nameOf(other))?.impulse ?? 0)
                });
        }
    });
    return [...others.values() ];
}

function showInspector(subject, frame, select) {
    element("inspector").hidden = !subject;
    if (!subject)
        return;
    const found = find(subject, frame), contacts = found ? contactsOf(subject, frame) : [];
    const facts = found ? {...factsOf(subject, found), "Contacts" : contacts.length || "none"}
                        : {"State" : "not in this frame"};
    element("subject").textContent = nameOf(subject);
    element("facts").replaceChildren(
        ...Object.entries(facts).flatMap(([ name, text ]) => [make("dt", {}, name), make("dd", {}, text)]));
    element("contacts").replaceChildren(...contacts.slice(0, 200).map(({other, impulse}) => {
        const link = make("button", {onclick : () => select(other)}, nameOf(other));
        return make("li", {}, link, impulse ? ` impulse ${+ impulse.toPrecision(2)}` : "");
    }));
}

// Two curves over the frames, each scaled to its own peak.
class Plot {
    static SERIES = [
        {key : "stepTime", name: "Step", unit: "ms", color: "#c2500a"},
        {key : "energy", name: "Kinetic energy", unit: "J", color: "#1c7a4f"},
    ];
    // Half of the slider's thumb, so that a frame is at the same place on both.
    static INSET = 8;
    // A click goes to a spike within this many pixels.
    static SNAP = 5;

    constructor(canvas, seek) {
        this.canvas = canvas;
        this.series = Plot.SERIES.map(series => {
            const values =
                recording.frames.map(frame => Number.isFinite(frame[series.key]) ? frame[series.key] : 0);
            const peak = values.reduce((best, value, i) => value > values[best] ? i : best, 0);
            const button = element("peak-" + series.key);
            button.style.color = series.color;
            button.onclick = () => seek(peak);
            return {
                ...series,
                values,
                peak,
                button,
                heights : values.map(value => value / values[peak] || 0)
            };
        });
        canvas.onpointerdown = event => seek(this.spikeNear(event.offsetX));
        canvas.onpointermove = event => event.buttons && seek(this.frameAt(event.offsetX));
    }

    pitch() {
        return (this.canvas.clientWidth - 2 * Plot.INSET) / Math.max(1, recording.frames.length - 1);
    }

    frameAt(x) {
        return Math.max(0,
                        Math.min(Math.round((x - Plot.INSET) / this.pitch()), recording.frames.length - 1));
    }

    spikeNear(x) {
        const nearest = this.frameAt(x),
              rise = frame => Math.max(...this.series.map(({heights}) => heights[frame] - heights[nearest]));
        let best = nearest;
        for (let frame = this.frameAt(x - Plot.SNAP); frame <= this.frameAt(x + Plot.SNAP); frame++)
            best = rise(frame) > Math.max(rise(best), 0.2) ? frame : best;
        return best;
    }

    draw(index) {
        const {clientWidth : width, clientHeight : height} = this.canvas, pen = this.canvas.getContext("2d");
        const pitch = this.pitch(), xOf = frame => Plot.INSET + frame * pitch;
        Object.assign(this.canvas, {width : width * devicePixelRatio, height : height * devicePixelRatio});
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.lineJoin = "round";
        for (const {name, unit, color, values, heights, peak, button} of this.series) {
            pen.strokeStyle = color;
            pen.beginPath();
            heights.forEach((share, frame) => pen.lineTo(xOf(frame), height - 1 - share * (height - 3)));
            pen.stroke();
            button.textContent =
                `${name} ${+ values[index].toPrecision(3)} ${unit}, peak ${+ values[peak].toPrecision(3)}`;
        }
        pen.fillStyle = "#2563c9";
        pen.fillRect(xOf(index) - 1, 0, 2, height);
    }
}
