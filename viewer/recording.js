// The calls that riposte_recorder.h writes, and what they add up to. Numbers come as floats in base 64.
"use strict";
const recording = {
    title : "",
    dimension : 3,
    meshes : [],
    largestSize : 0,
    // Each by its index.
    bodies : [],
    colliders : [],
    visuals : [],
    frames : []
};
// Nothing that is farther out than this helps to frame the view, and endless rays and regions stop there.
const FAR = 900;

const floats = text => new Float32Array(Uint8Array.from(atob(text), letter => letter.charCodeAt(0)).buffer);
const points = text => chunks(floats(text), 3);
const rgb = color => [color >> 16 & 255, color >> 8 & 255, color & 255].map(part => part / 255);
const newFrame = () => ({
    soft : [],
    contacts : [],
    joints : [],
    marks : [],
    dots : [],
    labels : [],
    highlights : new Map(),
    caption : ""
});
let pending = newFrame();

function hsl(hue, saturation, lightness) {
    const spread = saturation * Math.min(lightness, 1 - lightness);
    return [ 0, 8, 4 ]
        .map(start => (start + hue / 30) % 12)
        .map(k => lightness - spread * Math.max(-1, Math.min(k - 3, 9 - k, 1)));
}

// Some renderers drop a very long line that ends behind the camera, so a ray is cut into pieces that double.
function rayLines(from, to) {
    const point = piece => piece < -10 ? from : add(from, scale(sub(to, from), 2 ** piece));
    return Array.from({length : 22}, (_, end) => point(Math.ceil(end / 2) - 11));
}

const mark = (color, lines, list = pending.marks) =>
    lines.forEach(point => list.push(...point, ...rgb(color)));
const anchored = (color, pose, lines) => mark(color, lines.map(point => placed(pose, point)));

const bodyHistory = index => recording.bodies[index] ??= new BodyHistory();
const colliderHistory = index => recording.colliders[index] ??= {
    track : new Track(),
    pairs : new Map()
};

// The two halves come in hexadecimal. A value that needs only the low one is shown as a plain number.
const userDataOf = (low, high) =>
    high == "0" ? String(BigInt("0x" + low)) : `low ${BigInt("0x" + low)}, high ${BigInt("0x" + high)}`;

function pairHistory(first, second) {
    if (!colliderHistory(first).pairs.has(second)) {
        const track = new Track();
        colliderHistory(first).pairs.set(second, track);
        colliderHistory(second).pairs.set(first, track);
    }
    return colliderHistory(first).pairs.get(second);
}

const R = {
    begin(dimension, title) {
        Object.assign(recording, {dimension, title});
    },
    mesh(triangles, lines) {
        const corners = points(triangles), edges = creases(corners).concat(points(lines));
        const extreme = pick => AXES.map(
            (_, axis) => corners.concat(edges).reduce((best, point) => pick(best, point[axis]), pick()));
        const [low, high] = [ extreme(Math.min), extreme(Math.max) ];
        const size = Math.hypot(...sub(high, low));
        recording.meshes.push({triangles : floats(triangles), edges, low, high, size});
        if (size > recording.largestSize && Number.isFinite(size))
            recording.largestSize = size;
    },
    // The segments or triangles of a soft mesh. They take a mesh's number, but have no vertices of their own.
    elements(arity, text) {
        const all = chunks(floats(text), arity), sides = new Map();
        for (const element of all) {
            element.forEach((from, corner) => {
                const ends = [ from, element[(corner + 1) % arity] ].sort();
                sides.set(ends.join(), ends);
            });
        }
        recording.meshes.push({
            triangles : [],
            edges : [],
            corners : arity == 3 ? all.flat() : [],
            ends : [...sides.values() ].flat()
        });
    },
    soft(mesh, root, collider, vertices) {
        pending.soft.push({mesh, root, collider, vertices : floats(vertices)});
    },
    focus(corners) {
        recording.focus = points(corners);
    },
    line(color, ends) {
        mark(color, points(ends));
    },
    dot(color, point) {
        mark(color, points(point), pending.dots);
    },
    label(point, text) {
        pending.labels.push({point : points(point)[0], text});
    },
    caption(text) {
        pending.caption = text;
    },
    highlight(color, index) {
        pending.highlights.set(index, color);
    },
    // A region's numbers are the pose of its frame, its fields a, b and extent, and then its planes.
    box(color, text) {
        const all = floats(text);
        anchored(color, all, boxLines(...chunks(all.slice(7), 3)));
    },
    ball(color, text) {
        const all = floats(text);
        anchored(color, all, ballLines([...all.slice(7, 10) ], all[13], recording.dimension));
    },
    ray(color, text) {
        const all = floats(text), [ origin, direction ] = chunks(all.slice(7), 3);
        anchored(color, all,
                 rayLines(origin,
                          add(origin, scale(direction, Math.min(all[13], FAR / Math.hypot(...direction))))));
    },
    frustum(color, text) {
        const all = floats(text);
        anchored(color, all, frustumLines(chunks(all.slice(14), 4), recording.dimension, FAR));
    },
    outline(color, pose, mesh) {
        const {edges, triangles} = recording.meshes[mesh];
        const sides = () => chunks(chunks(triangles, 3), 3).flatMap(([ a, b, c ]) => [a, b, b, c, c, a]);
        anchored(color, floats(pose), edges.length ? edges : sides());
    },
    // `kind` is contacts or joints.
    debug(kind, text) {
        for (const line of chunks(floats(text), 9)) {
            const color = hsl(line[6], line[7], Math.min(line[8], 0.45));
            pending[kind].push(...line.slice(0, 3), ...color, ...line.slice(3, 6), ...color);
        }
    },
    quanta(text) {
        recording.quanta = floats(text);
    },
    body(index, generation, low, high) {
        bodyHistory(index).identity.set(recording.frames.length,
                                        {generation, userData : userDataOf(low, high)});
    },
    motion(text) {
        readMotion(text, bodyHistory, recording.frames.length);
    },
    // The parent and the mesh count from 1, with 0 for none. The pose is in the parent's frame.
    collider(index, generation, low, high, parent, mesh, isSensor, pose) {
        colliderHistory(index).track.set(recording.frames.length, {
            generation,
            userData : userDataOf(low, high),
            parent : parent - 1,
            mesh : mesh - 1,
            isSensor : !!isSensor,
            pose : pose ? [...floats(pose) ] : IDENTITY
        });
    },
    gone(index) {
        colliderHistory(index).track.set(recording.frames.length, undefined);
    },
    touches(text) {
        readTouches(text, pairHistory, recording.frames.length);
    },
    visual(color, index, generation, mesh, hidesColliders, pose) {
        const subject = {isBody : true, index, generation}, since = recording.frames.length;
        recording.visuals.push({subject, since, mesh, color, hidesColliders, pose : floats(pose)});
    },
    // The time is the sum of two floats, since one cannot tell the steps of a long run apart.
    frame(text) {
        const [time, rest, stepTime, energy] = floats(text);
        recording.frames.push({...pending, time : time + rest, stepTime, energy});
        pending = newFrame();
    },
};
