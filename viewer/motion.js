// Reads what page_motion.h writes, and keeps each object's history.
"use strict";
const [GONE, AWAKE, ASLEEP, KINEMATIC, FIXED, DISABLED] = [ 0, 1, 2, 3, 4, 5 ];
const POSE_CHANNELS = 7, STATE_CHANNEL = 13, CHANNELS = 14;
const DIGITS = new Uint8Array(128);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach(
    (letter, value) => DIGITS[letter.charCodeAt(0)] = value);

// The last index below `length` that `holds`, which must hold for all before it too; or -1.
function lastThat(length, holds) {
    let low = -1;
    for (let high = length; high - low > 1;) {
        const middle = low + high >> 1;
        holds(middle) ? low = middle : high = middle;
    }
    return low;
}

// A value that changes in some frames.
class Track {
    frames = [];
    values = [];

    set(frame, value) {
        this.frames.push(frame);
        this.values.push(value);
    }

    at(frame) {
        return this.values[lastThat(this.frames.length, i => this.frames[i] <= frame)];
    }
}

class BitReader {
    constructor(text) {
        Object.assign(this, {text, at : 0});
    }

    bit() {
        if (this.at >= 6 * this.text.length)
            throw new Error("The recording is cut short.");
        return DIGITS[this.text.charCodeAt(this.at / 6)] >> 5 - this.at++ % 6 & 1;
    }

    natural(order) {
        let count = order, value = 1;
        while (!this.bit())
            count++;
        while (count--)
            value = 2 * value + this.bit();
        return value - 2 ** order;
    }

    signed(levels, channel) {
        const folded = this.natural(levels[channel] >> 2);
        let count = 0;
        for (let rest = folded; rest >= 2; rest /= 2)
            count++;
        levels[channel] = levels[channel] + 4 * count >> 1;
        return folded % 2 ? (folded + 1) / 2 : -folded / 2;
    }
}

class BodyHistory {
    identity = new Track();
    channels = new Track();
    steps = Array(POSE_CHANNELS).fill(0);
    levels = new Uint8Array(CHANNELS);

    read(bits, frame) {
        const last = this.channels.values.at(-1) ?? Array(CHANNELS).fill(0);
        this.channels.set(frame, last.map((value, i) => {
            const step = bits.signed(this.levels, i) + (i < POSE_CHANNELS ? this.steps[i] : 0);
            if (i < POSE_CHANNELS)
                this.steps[i] = last[STATE_CHANNEL] == GONE ? 0 : step;
            return value + step;
        }));
    }

    // Undefined while there is no such body. The quanta are of a position, a quaternion, a velocity and a
    // spin.
    at(frame, quanta) {
        const all = this.channels.at(frame);
        if (!all || all[STATE_CHANNEL] == GONE)
            return undefined;
        const part = (start, quantum) => scale(all.slice(start, start + 3), quantum), turn = all.slice(3, 7);
        const {generation, userData} = this.identity.at(frame) ?? {generation : 0, userData : "0"};
        const pose = part(0, quanta[0]).concat(unit(turn)), state = all[STATE_CHANNEL];
        return {generation, userData, state, pose, linvel : part(7, quanta[2]), angvel : part(10, quanta[3])};
    }
}

function readMotion(text, bodyAt, frame) {
    const bits = new BitReader(text);
    for (let index = -1, gap; (gap = bits.natural(1));)
        bodyAt(index += gap).read(bits, frame);
}

// `pairAt` gives the track of two colliders' level, which is 0 while they are apart.
function readTouches(text, pairAt, frame) {
    const bits = new BitReader(text), levels = new Uint8Array(2);
    for (let first = 0, gap; (gap = bits.natural(2));) {
        first += gap - 1;
        const track = pairAt(first, first + bits.signed(levels, 0));
        track.set(frame, (track.values.at(-1) ?? 0) + bits.signed(levels, 1));
    }
}

const impulseOf = level => level > 1 ? 2 ** (level / 32 - 64) : 0;
