// Draws a frame with WebGL 2: each mesh once for all of its colliders, the soft meshes, then the lines.
"use strict";
const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 color;
layout(location = 2) in vec3 place;
layout(location = 3) in vec4 turn;
uniform mat4 view;
uniform float pointSize;
out vec3 tint, world;
void main() {
  world = place + corner + 2.0 * cross(turn.xyz, cross(turn.xyz, corner) + turn.w * corner);
  tint = color;
  gl_Position = view * vec4(world, 1);
  gl_PointSize = pointSize;
}`;

// Level ground gets a checker, which shows motion over it.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 tint, world;
uniform float shade, alpha, tile;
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
  pixel = vec4(tint * light, alpha);
}`;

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
        gl.enable(gl.POLYGON_OFFSET_FILL);
        gl.polygonOffset(1, 1);
        this.scratch = gl.createBuffer();
        this.softCorners = gl.createBuffer();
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

    colliders(frame, areSensors) {
        const gl = this.gl, groups = new Map(), isFlat = recording.dimension == 2;
        frame.colliders.forEach((collider, index) => {
            if (!collider || (collider[1] == SENSOR) != areSensors)
                return;
            if (!groups.has(collider[0]))
                groups.set(collider[0], []);
            groups.get(collider[0])
                .push(...colorOf(collider, frame.highlights.get(index)), ...collider.subarray(2));
        });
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
                gl.drawArraysInstanced(mode, 0, part.count, instances.length / 10);
            }
        }
        gl.depthMask(true);
    }

    // Faint lines on the triangles show how they stretch.
    softMeshes(frame, areSensors) {
        const gl = this.gl, isFlat = recording.dimension == 2;
        gl.depthMask(!areSensors);
        for (const {mesh, kind, body, collider, vertices} of frame.soft) {
            if ((kind == SENSOR) != areSensors)
                continue;
            const color = colorOf([ mesh, kind ], frame.highlights.get(collider), body + 3);
            this.fill(this.scratch, [...color, 0, 0, 0, 0, 0, 0, 1 ]);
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
                // Some renderers offset lines too.
                gl.polygonOffset(...(mode == gl.LINES ? [ 0, 0 ] : [ 1, 1 ]));
                this.fill(this.softCorners, numbers);
                this.feed(0, [ 3 ], 0);
                gl.drawArraysInstanced(mode, 0, indices.length, 1);
            }
        }
        gl.polygonOffset(1, 1);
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
            gl.drawArrays(mode, 0, numbers.length / 6);
        }
        gl.depthMask(true);
    }

    // `view` is a matrix by rows.
    draw(frame, view, tile, shown) {
        const gl = this.gl;
        gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
        gl.clearColor(0.957, 0.965, 0.976, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        if (recording.dimension == 3)
            gl.enable(gl.DEPTH_TEST);
        gl.depthFunc(gl.LEQUAL);
        gl.uniformMatrix4fv(gl.getUniformLocation(this.program, "view"), true, view.flat());
        this.set({tile, pointSize : 6 * devicePixelRatio});
        for (const areSensors of [false, true]) {
            this.colliders(frame, areSensors);
            this.softMeshes(frame, areSensors);
        }
        if (shown.contacts)
            this.overlay(gl.LINES, frame.contacts);
        if (shown.marks)
            this.overlay(gl.LINES, frame.marks);
        if (shown.marks)
            this.overlay(gl.POINTS, frame.dots);
    }
}
