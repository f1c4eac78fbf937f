// Prints the samples a second that ConvNetJS trains at, on the CSV given on standard input.
const { Net, SGDTrainer, Vol } = require("convnetjs");
const [hidden, activation, batch, seconds] = process.argv.slice(2);

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
const reports = lines.map((line) => line.split(",").map(Number));
const inputs = reports.map(([x0, x1]) => new Vol([x0, x1]));
const net = new Net();
net.makeLayers([
  { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
  ...hidden.split(".").map((width) => ({ type: "fc", num_neurons: +width, activation })),
  { type: "softmax", num_classes: 2 },
]);
const dials = { learning_rate: 0.003, momentum: 0.1, batch_size: +batch, l2_decay: 0.0001 * batch };
const trainer = new SGDTrainer(net, dials);

function samplesPerSecond(milliseconds) {
  const start = performance.now();
  let samples = 0;
  for (; performance.now() - start < milliseconds; samples += reports.length) {
    for (let i = 0; i < reports.length; i++) trainer.train(inputs[i], reports[i][2]);
  }
  return (1000 * samples) / (performance.now() - start);
}

samplesPerSecond(500); // lets its compiler warm up
console.log(samplesPerSecond(1000 * seconds));
