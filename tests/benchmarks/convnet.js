// ConvNetJS as a peer of the training benchmark: see training.py.
const fs = require("fs");
const { Net, SGDTrainer, Vol } = require("convnetjs");

const folder = process.argv[2];
const { widths, activation, batch, rate, momentum, l2, seconds, y } = JSON.parse(
  fs.readFileSync(`${folder}/case.json`, "utf8"),
);
const X = new Float32Array(new Uint8Array(fs.readFileSync(`${folder}/X.float32`)).buffer);
const inputs = y.map((_, row) => new Vol([...X.subarray(row * widths[0], (row + 1) * widths[0])]));
const net = new Net();
net.makeLayers([
  { type: "input", out_sx: 1, out_sy: 1, out_depth: widths[0] },
  ...widths.slice(1, -1).map((width) => ({ type: "fc", num_neurons: width, activation })),
  { type: "softmax", num_classes: widths.at(-1) },
]);
const dials = { learning_rate: rate, momentum, batch_size: batch, l2_decay: l2 * batch };
const trainer = new SGDTrainer(net, dials);

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function samplesPerSecond() {
  const start = processorSeconds();
  let samples = 0;
  for (; processorSeconds() - start < seconds; samples += y.length) {
    for (let row = 0; row < y.length; row++) trainer.train(inputs[row], y[row]);
  }
  return samples / (processorSeconds() - start);
}

samplesPerSecond(); // lets its compiler warm up
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", () => console.log(samplesPerSecond()));
