// Between the values on a plot's axes and places in its picture.
const STEPS = 200;  // across the plot, at least

function axis(start, end, low, high) {
  const power = Math.floor(Math.log10((high - low) / STEPS));
  const step = 10 ** power * ((high - low) / 10 ** power > 5 * STEPS ? 5 : 1);
  const nearest = (value) => +(Math.round(Math.min(high, Math.max(low, value)) / step) * step).toFixed(Math.max(0, -power));
  return {
    low,
    high,
    middle: nearest((low + high) / 2),
    place: (value) => start + ((value - low) / (high - low)) * (end - start),
    value: (place) => nearest(low + ((place - start) / (end - start)) * (high - low)),
    moved: (value, steps) => nearest(value + steps * step),
  };
}

export function axesOf(picture) {
  const [left, right, bottom, top, ...ends] = picture.dataset.axes.split(" ").map(Number);
  return [axis(left, right, ends[0], ends[1]), axis(bottom, top, ends[2], ends[3])];
}
