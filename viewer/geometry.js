// Vectors as arrays of three, and the lines that picture meshes and regions. A list of lines is flat: two
// points each.
"use strict";
const add = (a, b) => a.map((part, axis) => part + b[axis]);
const scale = (a, factor) => a.map(part => part * factor);
const sub = (a, b) => add(a, scale(b, -1));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = a => scale(a, 1 / (Math.hypot(...a) || 1));
const AXES = [ [ 1, 0, 0 ], [ 0, 1, 0 ], [ 0, 0, 1 ] ];

function chunks(numbers, size) {
    return Array.from({length : Math.floor(numbers.length / size)},
                      (_, i) => [...numbers.slice(i * size, (i + 1) * size)]);
}

// A pose is a translation and a quaternion.
function placed(pose, point) {
    const axis = [...pose.slice(3, 6) ], twice = scale(cross(axis, point), 2);
    return add(add(point, scale(twice, pose[6])), add(cross(axis, twice), pose));
}

const IDENTITY = [ 0, 0, 0, 0, 0, 0, 1 ];

function composed(a, b) {
    const [u, v] = [ a, b ].map(pose => [...pose.slice(3, 6)]);
    const axis = add(add(scale(v, a[6]), scale(u, b[6])), cross(u, v));
    return [...placed(a, [...b.slice(0, 3) ]), ...axis, a[6] * b[6] - dot(u, v) ];
}

// The edges at which a surface ends or bends sharply.
function creases(corners) {
    const open = new Map(), lines = [];
    for (const triangle of chunks(corners, 3)) {
        const normal = unit(cross(sub(triangle[1], triangle[0]), sub(triangle[2], triangle[0])));
        triangle.forEach((from, side) => {
            const ends = [ from, triangle[(side + 1) % 3] ], key = ends.map(String).sort().join(),
                  other = open.get(key);
            if (!other)
                return open.set(key, {ends, normal});
            open.delete(key);
            if (Math.abs(dot(normal, other.normal)) < 0.7)
                lines.push(...ends);
        });
    }
    return lines.concat([...open.values() ].flatMap(edge => edge.ends));
}

function ballLines(center, radius, dimension) {
    const planes = dimension == 2 ? [ [ 0, 1 ] ] : [ [ 0, 1 ], [ 1, 2 ], [ 2, 0 ] ];
    return planes.flatMap(([ u, v ]) => Array.from({length : 128}, (_, end) => {
        const angle = Math.ceil(end / 2) * Math.PI / 32;
        return add(center,
                   add(scale(AXES[u], radius * Math.cos(angle)), scale(AXES[v], radius * Math.sin(angle))));
    }));
}

function boxLines(low, high) {
    const corner = bits => low.map((part, axis) => bits >> axis & 1 ? high[axis] : part);
    return [ 0, 1, 2, 3, 4, 5, 6, 7 ].flatMap(
        bits => [1, 2, 4].flatMap(step => bits & step ? [] : [ corner(bits), corner(bits | step) ]));
}

// Each plane is a normal and an offset. An edge is where two planes meet within all others, up to `reach`.
function frustumLines(planes, dimension, reach) {
    const pairs =
        planes.flatMap((a, i) => (dimension == 2 ? [ [ 0, 0, 1, 0 ] ] : planes.slice(0, i)).map(b => [a, b]));
    return pairs.flatMap(([ a, b ]) => {
        const along = cross(a, b), size = dot(along, along), way = unit(along);
        if (size < 1e-12 * dot(a, a) * dot(b, b))
            return [];
        const start = scale(add(scale(cross(b, along), a[3]), scale(cross(along, a), b[3])), 1 / size);
        let [from, to] = [ -reach, reach ];
        for (const plane of planes.filter(plane => plane != a && plane != b)) {
            const limit = (plane[3] - dot(plane, start)) / dot(plane, way);
            if (dot(plane, way) < 0 || Object.is(dot(plane, way), -0))
                from = Math.max(from, limit);
            else
                to = Math.min(to, limit);
        }
        return from < to ? [ from, to ].map(distance => add(start, scale(way, distance))) : [];
    });
}
