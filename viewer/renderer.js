// Draws a frame with WebGL 2: each mesh once for all of its items, the soft meshes, then the lines.
"use strict";
const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 color;
layout(location = 2) in vec3 place;
layout(location = 3) in vec4 turn;
uniform mat4 view;
uniform float pointSize;
flat out vec3 tint;
out vec3 world;
void main() {
  world = place + corner + 2.0 * cross(turn.xyz, cross(turn.xyz, corner) + turn.w * corner);
  tint = color;
  gl_Position = view * vec4(world, 1);
  gl_PointSize = pointSize;
}`;

// Level ground gets a checker, which shows motion over it. Picking draws the bare tint, and then the depth's
// logarithm.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
flat in vec3 tint;
in vec3 world;
uniform float shade, alpha, tile, picking;
out vec4 pixel;
void main() {
  float light = shade;
  if (shade == 0.0) {
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    light = 0.78 + 0.26 * dot(normal, normalize(vec3(0.45, 0.85, 0.3)));
    vec2 wave = abs(fract(world.xz / tile) - 0.5) - 0.25, edge = clamp(wave * tile / fwidth(world.xz), -1.0, 1.0);
    float fade = clamp(1.0 - 4.0 * length(fwidth(world.xz)) / tile, 0.0, 1.0);
    if (distance(tint, vec3(0.788, 0.812, 0.847)) < 0.01 && normal.y > 0.999) light += 0.07 + 0.016 * edge.x * edge.y * fade;
  }
  pixel = picking == 0.0 ? vec4(tint * light, alpha) : vec4(tint, 1);
  if (picking == 2.0) {
    uint depth = uint((32.0 - log2(gl_FragCoord.w)) * 262144.0);
    pixel = vec4(uvec4(depth >> 16, depth >> 8, depth, 255) & 255u) / 255.0;
  }
}`;

// A click finds what is within this many pixels.
const PICK_RADIUS = 4, PICK_SIDE = 2 * PICK_RADIUS + 1;

class Renderer {
    constructor(gl) {
        this.gl = gl;
        this.program = gl.createProgram();
        for (const [kind, source] of [[ gl.VERTEX_SHADER, VERTEX_SHADER ],
                                      [ gl.FRAGMENT_SHADER, FRAGMENT_SHADER ]]) {
            const shader = gl.createShader(kind);
            gl.shaderSource(shader, source);
            gl.compileShader(shader);
            gl.attachShader(this.program, shader);
        }
        gl.linkProgram(this.program);
        gl.useProgram(this.program);
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
        gl.polygonOffset(1, 1);
        this.scratch = gl.createBuffer();
        this.softCorners = gl.createBuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.pickTarget = gl.createFramebuffer());
        for (const [format, role] of [[ gl.RGBA8, gl.COLOR_ATTACHMENT0 ],
                                      [ gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT ]]) {
            const buffer = gl.createRenderbuffer();
            gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
            gl.renderbufferStorage(gl.RENDERBUFFER, format, PICK_SIDE, PICK_SIDE);
            gl.framebufferRenderbuffer(gl.FRAMEBUFFER, role, gl.RENDERBUFFER, buffer);
        }
        const upload = numbers =>
            ({buffer : this.fill(gl.createBuffer(), numbers), count : numbers.length / 3});
        this.meshes = recording.meshes.map(
            mesh => ({faces : upload(mesh.triangles), edges : upload(mesh.edges.flat())}));
    }

    fill(buffer, numbers) {
        this.gl.bindBuffer(this.gl.ARRAY_BUFFER, buffer);
        this.gl.bufferData(this.gl.ARRAY_BUFFER, new Float32Array(numbers), this.gl.DYNAMIC_DRAW);
        return buffer;
    }

    set(values) {
        for (const name in values)
            this.gl.uniform1f(this.gl.getUniformLocation(this.program, name), values[name]);
    }

    // Reads attributes of these sizes, from `first` on, out of the bound buffer.
    feed(first, sizes, divisor) {
        const stride = 4 * sizes.reduce((sum, size) => sum + size);
        sizes.reduce((offset, size, i) => {
            this.gl.enableVertexAttribArray(first + i);
            this.gl.vertexAttribPointer(first + i, size, this.gl.FLOAT, false, stride, offset);
            this.gl.vertexAttribDivisor(first + i, divisor);
            return offset + 4 * size;
        }, 0);
    }

    // Faces are set back, so that lines show on them. Some renderers would offset the lines too.
    primitives(mode, count, instances) {
        this.gl[mode == this.gl.TRIANGLES ? "enable" : "disable"](this.gl.POLYGON_OFFSET_FILL);
        this.gl.drawArraysInstanced(mode, 0, count, instances);
    }

    rigidMeshes(items, areSensors) {
        const gl = this.gl, groups = new Map(), isFlat = recording.dimension == 2;
        for (const {mesh, color, pose} of items.filter(item => item.pose && item.isSensor == areSensors)) {
            if (!groups.has(mesh))
                groups.set(mesh, []);
            groups.get(mesh).push(...color, ...pose);
        }
        gl.depthMask(!areSensors);
        for (const [mesh, instances] of groups) {
            this.fill(this.scratch, instances);
            this.feed(1, [ 3, 3, 4 ], 1);
            const {faces, edges} = this.meshes[mesh];
            for (const [part, mode, shade, alpha] of [[ faces, gl.TRIANGLES, +isFlat, areSensors ? 0.2 : 1 ],
                                                      [ edges, gl.LINES, 0.55, 0.7 ]]) {
                if (!part.count)
                    continue;
                this.set({shade, alpha});
                gl.bindBuffer(gl.ARRAY_BUFFER, part.buffer);
                this.feed(0, [ 3 ], 0);
                this.primitives(mode, part.count, instances.length / 10);
            }
        }
        gl.depthMask(true);
    }

    // Faint lines on the triangles show how they stretch.
    softMeshes(items, areSensors) {
        const gl = this.gl, isFlat = recording.dimension == 2;
        gl.depthMask(!areSensors);
        for (const {mesh, color, vertices} of items.filter(item => item.vertices &&
                                                                   item.isSensor == areSensors)) {
            this.fill(this.scratch, [...color, ...IDENTITY ]);
            this.feed(1, [ 3, 3, 4 ], 1);
            const {corners, ends} = recording.meshes[mesh];
            for (const [indices, mode, shade,
                        alpha] of [[ corners, gl.TRIANGLES, +isFlat, areSensors ? 0.2 : 1 ],
                                   [ ends, gl.LINES, 0.55, corners.length ? 0.25 : 1 ]]) {
                if (!indices.length)
                    continue;
                const numbers = new Float32Array(3 * indices.length);
                indices.forEach((index, at) =>
                                    numbers.set(vertices.subarray(3 * index, 3 * index + 3), 3 * at));
                this.set({shade, alpha});
                this.fill(this.softCorners, numbers);
                this.feed(0, [ 3 ], 0);
                this.primitives(mode, indices.length, 1);
            }
        }
        gl.depthMask(true);
    }

    // What a solid hides shows faintly through it.
    overlay(mode, numbers) {
        const gl = this.gl;
        if (!numbers.length)
            return;
        this.fill(this.scratch, numbers);
        this.feed(0, [ 3, 3 ], 0);
        [2, 3].forEach(attribute => gl.disableVertexAttribArray(attribute));
        gl.depthMask(false);
        for (const [test, alpha] of [[ gl.GREATER, 0.35 ], [ gl.LEQUAL, 1 ]]) {
            gl.depthFunc(test);
            this.set({shade : 1, alpha});
            this.primitives(mode, numbers.length / 6, 1);
        }
        gl.depthMask(true);
    }

    // `view` is a matrix by rows. `order` lists whether each pass is of sensors.
    solids(items, view, background, order) {
        const gl = this.gl;
        gl.clearColor(...background, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        if (recording.dimension == 3)
            gl.enable(gl.DEPTH_TEST);
        gl.depthFunc(gl.LEQUAL);
        gl.uniformMatrix4fv(gl.getUniformLocation(this.program, "view"), true, view.flat());
        for (const areSensors of order) {
            this.rigidMeshes(items, areSensors);
            this.softMeshes(items, areSensors);
        }
    }

    draw(frame, items, camera, shown) {
        const gl = this.gl;
        for (const [side, size] of [[ "width", camera.view.clientWidth ],
                                    [ "height", camera.view.clientHeight ]]) {
            if (gl.canvas[side] != Math.round(size * devicePixelRatio))
                gl.canvas[side] = Math.round(size * devicePixelRatio);
        }
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
        this.set({tile : camera.tile, pointSize : 6 * devicePixelRatio, picking : 0});
        this.solids(items, camera.matrix(), [ 0.957, 0.965, 0.976 ], [ false, true ]);
        for (const kind of ["contacts", "joints", "marks"].filter(kind => shown[kind]))
            this.overlay(gl.LINES, frame[kind]);
        if (shown.marks)
            this.overlay(gl.POINTS, frame.dots);
    }

    // The item nearest to a place on the screen, and its depth there. A solid wins over a sensor.
    pick(items, camera, [ x, y ]) {
        const gl = this.gl, {clientWidth : width, clientHeight : height} = camera.view,
              [ across, up, ...rest ] = camera.matrix();
        const narrowed = (row, size, offset) =>
            scale(sub(scale(row, size), scale(rest[1], offset)), 1 / PICK_SIDE);
        const view =
            [ narrowed(across, width, 2 * x - width), narrowed(up, height, height - 2 * y), ...rest ];
        const numbered = items.map((item, i) => ({...item, color : rgb(i + 1)}));
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.pickTarget);
        gl.viewport(0, 0, PICK_SIDE, PICK_SIDE);
        const [numbers, depths] = [ 1, 2 ].map(picking => {
            const pixels = new Uint8Array(4 * PICK_SIDE ** 2);
            this.set({picking});
            this.solids(numbered, view, [ 0, 0, 0 ], [ true, false ]);
            gl.readPixels(0, 0, PICK_SIDE, PICK_SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            return chunks(pixels, 4).map(([ red, green, blue ]) => red << 16 | green << 8 | blue);
        });
        const distance = at =>
            Math.hypot(at % PICK_SIDE - PICK_RADIUS, Math.floor(at / PICK_SIDE) - PICK_RADIUS);
        const [at] = [...numbers.keys() ].filter(at => numbers[at]).sort((a, b) => distance(a) - distance(b));
        return at === undefined ? undefined
                                : {item : items[numbers[at] - 1], depth : 2 ** (depths[at] / 262144 - 32)};
    }
}
