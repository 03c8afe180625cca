title: Income and food spending in 1857
topics: [predicting x from y, interpretation, prediction, real data]
level: standard
text: >
  The plot shows the yearly income and food spending of {{ n }} Belgian working-class households in 1857,
  drawn at random from 235.
source: Engel's data, as used by Koenker and Bassett (1982), by way of statsmodels (public domain). Rounded to whole francs.
x: {name: income, unit: francs, column: income}
y: {name: amount spent on food, unit: francs, column: foodexp}
generate: {from: data/engel-food.csv, n: [15, 20], r: [0.8, 0.98]}
given: [plot, equation]
parts:
  - ask: slope-meaning
  - {ask: prediction, at: inside, round: 1}
  - ask: predict-x
