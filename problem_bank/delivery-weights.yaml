title: Parcel weight and packing time
topics: [inference, conditions, residual plots, software output]
level: advanced
source: Simulated data
text: A warehouse regresses packing time on weight for a random sample of {{ n }} parcels, and checks the residuals.
x: {name: weight, unit: kilograms, range: [1, 25], decimals: 1}
y: {name: packing time, unit: seconds, range: [40, 260], decimals: 0}
generate: {n: [36, 44], r: [0.78, 0.9], shape: [straight, curved, fan, skewed], bend: up}
given: [output]
software: r
parts:
  - equation
  - conditions
  - {ask: t-star, text: "If the conditions were met, what $t^*$ would a {{ percent }}% interval for the slope use?"}
