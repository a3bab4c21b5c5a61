/** The table's sounds, synthesized so that there is nothing to download. */

const audio = new AudioContext();

// Safari lets sound start only from a tap.
addEventListener("click", () => audio.resume());

/**
 * A volume that rises and dies away.
 * @param {number} delay
 * @param {number} seconds
 * @param {number} volume
 * @param {number} attack
 */
function envelope(delay, seconds, volume, attack) {
  const start = audio.currentTime + delay;
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(0, start);
  node.gain.linearRampToValueAtTime(volume, start + attack);
  node.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  node.connect(audio.destination);
  return node;
}

/**
 * @param {number[]} pitches In hertz; it glides through them.
 * @param {number} seconds
 * @param {{ delay?: number, volume?: number, attack?: number, type?: OscillatorType }} [shape]
 */
function tone(pitches, seconds, { delay = 0, volume = 0.15, attack = 0.005, type = "sine" } = {}) {
  const start = audio.currentTime + delay;
  const source = new OscillatorNode(audio, { type, frequency: pitches[0] });
  if (pitches.length > 1) source.frequency.setValueCurveAtTime(pitches, start, seconds);
  source.connect(envelope(delay, seconds, volume, attack));
  source.start(start);
  source.stop(start + seconds);
}

/**
 * A burst of filtered noise: a click, a flick, a rattle.
 * @param {number} pitch
 * @param {number} seconds
 * @param {number} delay
 */
function knock(pitch, seconds, delay) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 2 });
  source.connect(filter).connect(envelope(delay, seconds, 0.8, 0.003));
  source.start(audio.currentTime + delay);
}

/** @type {Record<string, () => unknown>} */
const CUES = {
  siren: () =>
    [1, 1.19].map((by) =>
      tone(
        [180, 520, 560, 380, 560, 420, 200].map((hertz) => hertz * by),
        5,
        { attack: 2.5, volume: 0.06, type: "sawtooth" },
      ),
    ),
  card: () => [knock(3200, 0.14, 0), knock(900, 0.08, 0.11)],
  dice: () => [0, 0.11, 0.19, 0.32, 0.39, 0.44, 0.55].map((delay) => knock(1400 + Math.random() * 1400, 0.07, delay)),
  coin: () => [0, 0.8, 0.92].map((delay) => [2900, 4350].map((hertz) => tone([hertz], 0.7, { delay, volume: 0.06 }))),
  toll: () => [110, 220, 262, 331, 442].map((hertz, at) => tone([hertz], 4 - at * 0.5, { volume: 0.12 })),
  triumph: () => [392, 494, 587, 784].map((hertz, at) => tone([hertz], 1.4, { delay: at * 0.14, type: "triangle" })),
  turn: () => [659, 880].map((hertz, at) => tone([hertz], 0.5, { delay: at * 0.13, volume: 0.1 })),
};

/** @type {Map<string, number>} */
const lastPlayed = new Map();

/** @param {string} cue */
export function play(cue) {
  // Nine dice that land together are one sound.
  if (performance.now() - (lastPlayed.get(cue) ?? -Infinity) < 300) return;
  lastPlayed.set(cue, performance.now());
  CUES[cue]?.();
}
