title: The flow of the Nile
topics: [significance, sample size, time trend, real data]
level: standard
text: >
  The plot shows the yearly flow of the Nile at Aswan in {{ n }} years, sampled from 1871 to 1970.
source: The series analyzed by G. W. Cobb (1978), Biometrika 65, by way of statsmodels (public domain).
x: {name: year, also: [time, date], column: year}
y: {name: flow, also: [discharge, water], unit: hundred million m³, column: volume}
generate: {from: data/nile-flow.csv, n: [14, 18], r: [-0.85, -0.2], significant: either}
given: [plot, summary]
parts:
  - ask: slope
  - ask: significance
  - {ask: prediction, at: inside, round: 0}
  - ask: choice
    text: Suppose that a much larger sample gave the same $r$. How would the evidence of a trend compare?
    correct: It would be stronger, because the critical value is lower.
    wrong:
      - {text: "It would be weaker, because the critical value is higher.", feedback: The critical value of r falls as n grows.}
      - {text: "It would be the same, because it depends only on $r$.", feedback: Significance depends on both r and n.}
      - {text: "It would be stronger, because the line is steeper.", feedback: A larger sample does not make the line steeper.}
    solution: A given correlation is less likely to arise by chance in a larger sample.
