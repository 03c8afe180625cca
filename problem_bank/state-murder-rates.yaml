title: Schooling and murder rates in the United States
topics: [outliers, residuals, standard deviation of the residuals, software output, real data]
level: standard
text: >
  The plot and the output are for {{ n }} of the 50 states in 2009. The graduation rate is the percentage who have
  finished high school, and the murder rate is per 100,000 people. The District of Columbia, which is not
  included, had a graduation rate of 87.1% and a murder rate of 24.2.
source: American Statistical Abstracts, figures for 2009, by way of statsmodels (public domain).
x: {name: graduation rate, also: [graduates, education], unit: "%", column: hs_grad, limits: [0, 100]}
y: {name: murder rate, also: [murders, homicide rate], column: murder}
generate: {from: data/state-murder-rates.csv, n: [16, 20], r: [-0.92, -0.55]}
given: [line, output]
round: 4
parts:
  - {ask: residual, at: 87.1, observed: 24.2, round: 2, text: Find the District of Columbia's residual from this line.}
  - ask: number
    name: multiple_of_s
    at: 87.1
    text: >
      One rule calls a point an outlier if it lies more than $2s$ from the line, where $s$ is the standard deviation
      of the residuals. How many times $s$ is this residual?
    formula: (24.2 - prediction) / residual_sd
    round: 1
    mistakes:
      - {formula: (24.2 - prediction) / (2 * residual_sd), feedback: "Divide by s, and then compare the result with 2."}
  - ask: choice
    text: What would happen if the District of Columbia were added to the data and the line fitted again?
    correct: $s$ would increase and $r^2$ would decrease.
    wrong:
      - {text: $s$ would decrease and $r^2$ would increase., feedback: "A point far from the line makes the fit worse, not better."}
      - {text: Both $s$ and $r^2$ would increase., feedback: "The point adds variation that the line cannot explain, so r² falls."}
      - {text: Both $s$ and $r^2$ would decrease., feedback: A very large residual makes the typical residual larger.}
    solution: The point lies far above the line, near the middle of $x$. It adds a great deal of unexplained variation.
