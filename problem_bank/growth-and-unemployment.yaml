title: Economic growth and unemployment
topics: [x-intercept, negative values, intercept, interpretation, real data]
level: standard
text: >
  For {{ n }} years sampled from 1960 to 2008, the plot shows the percentage growth in US real gross domestic product
  (GDP), and the change in the unemployment rate from the year before. A negative change means that unemployment fell.
source: >
  Federal Reserve Bank of St. Louis and US Bureau of Labor Statistics, by way of statsmodels (public domain).
  Changes in yearly means, rounded to one decimal place.
x: {name: GDP growth, also: [economic growth, growth rate], unit: "%", column: gdp_growth}
y: {name: change in unemployment, also: [unemployment, unemployment rate], unit: percentage points, column: unemployment_change}
generate: {from: data/us-yearly-rates.csv, n: [16, 20], r: [-0.96, -0.7]}
given: [plot, equation]
parts:
  - ask: interpret-intercept
  - {ask: prediction, at: inside, round: 2}
  - ask: number
    name: steady_growth
    text: At what rate of GDP growth does the line predict no change in unemployment?
    formula: -intercept / slope
    unit: "%"
    round: 2
    mistakes:
      - {formula: intercept, feedback: That is the predicted y when x is 0. Find the x at which the predicted y is 0.}
      - {formula: intercept / slope, feedback: Check the sign when you solve the equation.}
  - ask: choice
    text: What does the line predict for a year in which GDP grows, but more slowly than that?
    correct: The unemployment rate rises.
    wrong:
      - {text: The unemployment rate falls., feedback: "To the left of where the line crosses zero, the predicted change is positive."}
      - {text: The unemployment rate stays the same., feedback: The predicted change is zero at only one rate of growth.}
    solution: The line falls, so it is above zero to the left of the point where it crosses zero.
