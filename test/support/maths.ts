export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));

export const gaussian = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
