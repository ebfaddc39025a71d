// Appended to the page of c_tests/recorder.c. It works the controls, and leaves its verdict in the title.
"use strict";
function expect(holds, what) {
    if (!holds)
        throw new Error(what);
}

const isNear = (a, b, tolerance = 1e-3) => Math.hypot(...sub(a, b)) < tolerance;
const wait = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
const label = () => element("labels").firstChild;
const labelPlace = () => [parseFloat(label().style.left), parseFloat(label().style.top), 0];

function scrubTo(index) {
    element("scrub").value = index;
    element("scrub").dispatchEvent(new Event("input"));
}

function drag(x, y, shiftKey) {
    element("view").dispatchEvent(
        new PointerEvent("pointerdown", {clientX : 100, clientY : 100, buttons : 1}));
    dispatchEvent(
        new PointerEvent("pointermove", {clientX : 100 + x, clientY : 100 + y, buttons : 1, shiftKey}));
    dispatchEvent(new PointerEvent("pointerup"));
}

function pixelAt([ x, y ]) {
    const gl = player.renderer.gl, pixel = new Uint8Array(4);
    player.draw();
    gl.readPixels(x, gl.canvas.height - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return pixel;
}

function checkRecording() {
    const {frames, dimension} = recording, depth = dimension - 2;
    const marked = (frame, color) => chunks(frame.marks, 6)
                                         .filter(end => end[4] == 0 && Math.round(end[5] * 255) == color)
                                         .map(end => end.slice(0, 3));
    expect(frames.length == 61 && recording.meshes.length == 4, "equal shapes share a mesh");
    const [first, later] = [ 0, 12 ].map(index => frames[index].soft[0]);
    expect(first.mesh == later.mesh && recording.meshes[first.mesh].corners.length == (depth ? 36 : 6) &&
               !frames[0].colliders[first.collider],
           "a soft body's triangles are stored once");
    expect(Math.abs(first.vertices[1] - later.vertices[1] - 9.81 / 50) < 0.02, "its vertices fall");
    expect(isNear([...frames[30].colliders[1].slice(2, 5) ], [ 0, 3 - 9.81 / 8, 0 ], 0.03),
           "the cube falls freely");
    expect(frames[29].colliders[2] && !frames[30].colliders[2] && frames[60].colliders[0],
           "only the twin goes");
    expect(frames[0].contacts.length == 0 && frames[60].contacts.length > 0, "contacts are drawn");
    expect(isNear(frames[0].dots.slice(0, 3), [ -2, 0, 0 ]), "the ray ends on the floor");
    expect(marked(frames[0], 1).some(end => isNear(end, [ 4, 2, depth ])), "a box region has its corner");
    expect(marked(frames[0], 2).some(end => isNear(end, [ 2.25, 1.75, depth / 4 ])),
           "a shape region follows its anchor");
    expect(marked(frames[30], 2).length == 0, "a region goes with its anchor");
    const frustum = marked(frames[0], 3);
    expect(frustum.length == (depth ? 24 : 8) &&
               frustum.every(([ x, y, z ]) =>
                                 isNear([ x + 3.5, y - 1.5, z ].map(Math.abs), [ 0.5, 0.5, depth ])),
           "a frustum has its edges");
    expect(marked(frames[0], 4).flat().every(Number.isFinite), "an endless ray ends");
}

async function checkControls() {
    expect(element("title").textContent == "A <test>" && label().textContent == '<\/script> "\\\n\u00e9',
           "text stays text");
    await wait(300);
    expect(player.index > 0, "it plays");
    element("play").click();
    const paused = player.index;
    await wait(300);
    expect(player.index == paused && element("play").textContent == "Play", "it pauses");
    scrubTo(0);
    const high = labelPlace(), [ red, green, blue ] = pixelAt(add(high, [ 9, 9, 0 ]));
    expect(green > 120 && red < 40 && blue < 40, "the observed cube is painted under its label");
    scrubTo(60);
    expect(element("time").textContent == "1.00 s" && element("caption").textContent == "late", "it scrubs");
    const [x, y, , depth] = player.camera.matrix(element("view").clientWidth / element("view").clientHeight)
                                .map(row => dot(row, [ -5.8, 0.6, 0 ]) + row[3]);
    const soft = pixelAt(
        [ (1 + x / depth) * element("view").width / 2, (1 - y / depth) * element("view").height / 2 ]);
    expect(soft[0] > soft[1] + 40, "the soft block is drawn");
    const low = labelPlace();
    expect(low[1] > high[1] + 50, "the label follows the cube down");
    drag(40, 0, true);
    expect(isNear(labelPlace(), add(low, [ 40, 0, 0 ]), 5), "it pans with the pointer");
    const {yaw, distance} = player.camera;
    drag(40, 0, false);
    expect((player.camera.yaw != yaw) == (recording.dimension == 3), "only space orbits");
    element("view").dispatchEvent(new WheelEvent("wheel", {deltaY : -200}));
    expect(player.camera.distance < distance, "it zooms");
    element("show-labels").click();
    expect(!label() && player.renderer.gl.getError() == 0, "labels can be hidden");
}

addEventListener("load", async () => {
    try {
        checkRecording();
        await checkControls();
        document.title = "passed";
    } catch (error) {
        document.title = "not true: " + error.message;
    }
});
