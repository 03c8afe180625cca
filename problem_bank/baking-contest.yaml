title: Two judges at a baking contest
topics: [rank correlation, correlation]
level: standard
source: Simulated data
text: Two judges each score the same {{ n }} cakes out of 50.
cases: {name: Cake, labels: [A, B, C, D, E, F, G, H, I]}
x: {name: first judge's score, unit: points, range: [12, 48], decimals: 0, limits: [0, 50]}
y: {name: second judge's score, unit: points, range: [10, 49], decimals: 0, limits: [0, 50]}
generate: {n: [7, 9], r: [0.45, 0.9], order: random}
parts:
  - spearman
  - ask: choice
    text: The first judge decides to add 1 point to each of her scores. What happens to the rank correlation?
    correct: It stays the same, because no rank changes.
    wrong:
      - {text: "It rises, because her scores have risen.", feedback: "Only the order of the scores counts, and that has not changed."}
      - {text: "It falls, because the judges' scores now differ more.", feedback: "Only the order of the scores counts, and that has not changed."}
      - {text: "It rises by exactly $1/n$.", feedback: "Every rank is as it was, so the correlation is too."}
    solution: The rank correlation depends only on the order of each judge's scores.
