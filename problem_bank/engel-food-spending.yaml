title: Income and food spending in 1857
topics: [predicting x from y, interpretation, prediction, real data]
level: standard
text: >
  The line below predicts yearly food spending from yearly income. It was fitted to {{ n }} households,
  sampled from a record of 235 working-class households in Belgium in 1857.
source: Engel, as used by Koenker and Bassett (1982), by way of statsmodels (public domain); rounded to whole francs.
x: {name: income, also: [earnings], unit: francs, column: income}
y: {name: food spending, also: [food budget, groceries], unit: francs, column: foodexp}
generate: {from: data/engel-food.csv, n: [15, 20], r: [0.8, 0.98]}
given: [equation]
shuffle_predictions: true
parts:
  - ask: slope-meaning
  - {ask: prediction, at: inside, round: 1}
  - {ask: prediction, at: either, round: 1}
  - ask: predict-x
