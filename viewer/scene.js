// What there is in one frame of the recording, and how it looks.
"use strict";
const FREE_COLORS = [ 0x4c8fe0, 0xf0a040, 0x58b888, 0xd9718f, 0x9b85dc, 0x49b8c9 ];
const SENSOR_COLOR = 0xe8c22e, SELECTED_COLOR = 0xff2fb0, STATE_COLORS = {
    [KINEMATIC] : 0xa3b5cf,
    [FIXED] : 0xb9bdc4
};
// For the largest fixed colliders, so that smaller ones stand out against them.
const GROUND_COLOR = 0xc9cfd8;

const bodyAt = (index, frame) => recording.bodies[index]?.at(frame, recording.quanta);
const colliderAt = (index, frame) => recording.colliders[index]?.track.at(frame);

// What a click on a collider selects: its body, or itself if it has none.
function subjectOf(index, frame) {
    const collider = colliderAt(index, frame), body = bodyAt(collider?.parent, frame);
    return collider && {
        isBody : !!body,
        index : body ? collider.parent : index,
        generation : (body ?? collider).generation
    };
}

const isSame = (a, b) => a && b && a.isBody == b.isBody && a.index == b.index && a.generation == b.generation;

// A subject's body or collider, if that is there.
function find({isBody, index, generation}, frame) {
    const found = (isBody ? bodyAt : colliderAt)(index, frame);
    return found?.generation == generation ? found : undefined;
}

// `hue` picks the colour of what moves freely.
function colorOf(mesh, state, isSensor, hue = mesh) {
    if (isSensor)
        return rgb(SENSOR_COLOR);
    if (state == FIXED && recording.meshes[mesh].size >= recording.largestSize / 2)
        return rgb(GROUND_COLOR);
    const own = rgb(STATE_COLORS[state] ?? FREE_COLORS[hue % FREE_COLORS.length]);
    return state == ASLEEP ? own.map(part => 0.7 * part + 0.22) : own;
}

// The meshes to draw, each with its subject and colour, and either a pose or, if it is soft, its vertices.
function itemsOf(index, shown, selected) {
    const frame = recording.frames[index], items = [], hidden = new Set();
    const show = (item, collider) => {
        const highlight = shown.marks ? frame.highlights.get(collider) : undefined;
        const color = isSame(item.subject, selected) ? SELECTED_COLOR : highlight;
        items.push(color === undefined ? item : Object.assign(item, {color : rgb(color)}));
    };
    const visuals =
        (shown.visuals ? recording.visuals : []).filter(({subject,
                                                          since}) => since <= index && find(subject, index));
    visuals.forEach(({subject, hidesColliders}) => hidesColliders && hidden.add(subject.index));
    recording.colliders.forEach(({track}, at) => {
        const collider = track.at(index);
        if (!collider || collider.mesh < 0 || hidden.has(collider.parent) && !collider.isSensor)
            return;
        const {mesh, isSensor, parent} = collider, body = bodyAt(parent, index), state = body?.state ?? FIXED;
        const subject = {
            isBody : !!body,
            index : body ? parent : at,
            generation : (body ?? collider).generation
        };
        const pose = !body                       ? collider.pose
                     : collider.pose == IDENTITY ? body.pose
                                                 : composed(body.pose, collider.pose);
        if (state != DISABLED)
            show({subject, mesh, isSensor, state, pose, color : colorOf(mesh, state, isSensor)}, at);
    });
    for (const {subject, mesh, color, pose} of visuals) {
        const body = find(subject, index), state = body.state;
        const painted =
            [...frame.highlights.keys() ].find(at => colliderAt(at, index)?.parent == subject.index);
        if (state != DISABLED)
            show({
                subject,
                mesh,
                isSensor : false,
                state,
                pose : composed(body.pose, pose),
                color : rgb(color)
            },
                 painted);
    }
    for (const {mesh, root, collider, vertices} of frame.soft) {
        const {state, generation} = bodyAt(root, index), isSensor = !!colliderAt(collider, index)?.isSensor;
        const color = colorOf(mesh, state, isSensor, root);
        show({subject : {isBody : true, index : root, generation}, mesh, isSensor, state, vertices, color},
             collider);
    }
    return items;
}

// The box around what happens: the bodies that move and the labels, or else all the colliders.
function stage() {
    const cornersOf = ({mesh, pose, vertices}) =>
        vertices ? chunks(vertices, 3)
                 : [ "low", "high" ].map(side => placed(pose, recording.meshes[mesh][side]));
    const stride = Math.ceil(recording.frames.length / 24);
    const gather = wanted =>
        recording.frames
            .flatMap((frame, i) => i % stride ? []
                                              : itemsOf(i, {visuals : true})
                                                    .filter(wanted)
                                                    .flatMap(cornersOf)
                                                    .concat(frame.labels.map(label => label.point)))
            .filter(point => point.every(Number.isFinite));
    const moving = gather(item => item.state != FIXED && !item.isSensor),
          near = point => Math.hypot(...point) < FAR;
    const all = moving.length ? moving : gather(() => true).filter(near);
    // A few strays may leave the picture.
    const spared = Math.floor(all.length / 400),
          sorted = AXES.map((_, axis) => Float64Array.from(all, point => point[axis]).sort());
    return all.length ? [ sorted.map(parts => parts[spared]), sorted.map(parts => parts.at(-1 - spared)) ]
                      : [ [ -1, -1, -1 ], [ 1, 1, 1 ] ];
}
