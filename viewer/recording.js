// The calls that riposte_recorder.h writes, and what they add up to. Numbers come as floats in base 64.
"use strict";
const recording = {
    title : "",
    dimension : 3,
    meshes : [],
    largestSize : 0,
    frames : []
};
// Nothing that is farther out than this helps to frame the view, and endless rays and regions stop there.
const FAR = 900;
const FREE_COLORS = [ 0x4c8fe0, 0xf0a040, 0x58b888, 0xd9718f, 0x9b85dc, 0x49b8c9 ];
// By the kinds of recorder_parts.h: dynamic, sleeping, kinematic, fixed and sensor.
const KIND_COLORS = [ 0, 0, 0xa3b5cf, 0xb9bdc4, 0xe8c22e ], FIXED = 3, SENSOR = 4;
// For the largest fixed colliders, so that smaller ones stand out against them.
const GROUND_COLOR = 0xc9cfd8;

const floats = text => new Float32Array(Uint8Array.from(atob(text), letter => letter.charCodeAt(0)).buffer);
const points = text => chunks(floats(text), 3);
const rgb = color => [color >> 16 & 255, color >> 8 & 255, color & 255].map(part => part / 255);
const newFrame = () =>
    ({soft : [], contacts : [], marks : [], dots : [], labels : [], highlights : new Map(), caption : ""});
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
    soft(mesh, kind, body, collider, vertices) {
        pending.soft.push({mesh, kind, body, collider, vertices : floats(vertices)});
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
    debug(text) {
        for (const line of chunks(floats(text), 9)) {
            const color = hsl(line[6], line[7], Math.min(line[8], 0.45));
            pending.contacts.push(...line.slice(0, 3), ...color, ...line.slice(3, 6), ...color);
        }
    },
    // Only colliders that changed are listed: index, mesh (or -1 once it is gone), kind and pose.
    frame(time, text) {
        const last = recording.frames.at(-1), colliders = last ? last.colliders.slice() : [],
              all = floats(text);
        for (let at = 0; at < all.length; at += 10)
            colliders[all[at]] = all[at + 1] < 0 ? undefined : all.subarray(at + 1, at + 10);
        recording.frames.push({...pending, time : floats(time)[0], colliders});
        pending = newFrame();
    },
};

// `hue` picks the colour of what moves freely.
function colorOf([ mesh, kind ], highlight, hue = mesh) {
    if (highlight !== undefined)
        return rgb(highlight);
    if (kind == FIXED && recording.meshes[mesh].size >= recording.largestSize / 2)
        return rgb(GROUND_COLOR);
    const own = rgb(KIND_COLORS[kind] || FREE_COLORS[hue % FREE_COLORS.length]);
    return kind == 1 ? own.map(part => 0.7 * part + 0.22) : own;
}

// The box around what happens: the bodies that move and the labels, or else all the colliders.
function stage() {
    const gather = wanted =>
        recording.frames.filter((_, i) => i % Math.ceil(recording.frames.length / 24) == 0)
            .flatMap(frame => {
                const corners =
                    frame.colliders.filter(collider => collider && wanted(collider[1])).flatMap(collider => {
                        const {low, high} = recording.meshes[collider[0]];
                        return [ low, high ].map(corner => placed(collider.subarray(2), corner));
                    });
                const vertices = frame.soft.flatMap(({vertices}) => chunks(vertices, 3));
                return corners.concat(vertices, frame.labels.map(label => label.point));
            })
            .filter(point => point.every(Number.isFinite));
    const moving = gather(kind => kind < FIXED), near = point => Math.hypot(...point) < FAR;
    const all = moving.length ? moving : gather(() => true).filter(near);
    // A few strays may leave the picture.
    const spared = Math.floor(all.length / 400),
          sorted = AXES.map((_, axis) => Float64Array.from(all, point => point[axis]).sort());
    return all.length ? [ sorted.map(parts => parts[spared]), sorted.map(parts => parts.at(-1 - spared)) ]
                      : [ [ -1, -1, -1 ], [ 1, 1, 1 ] ];
}
