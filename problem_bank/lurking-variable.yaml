title: Ice cream and sunburn
topics: [causation, lurking variables, r-squared]
level: standard
variables:
  park: [{place: lakeside resort, visitors: guests}, {place: seaside park, visitors: visitors}]
text: >
  On {{ n }} summer days, a {{ park.place }} counts the ice cream cones that it sells and the
  {{ park.visitors }} who ask for help with sunburn.
source: Simulated data
x: {name: number of cones sold, also: [ice cream], unit: cones, range: [80, 420], decimals: 0}
y: {name: number of sunburns, also: [burns], unit: sunburns, range: [2, 36], decimals: 0}
generate: {n: [12, 16], r: [0.74, 0.92]}
given: [plot, summary]
parts:
  - ask: r-squared
  - ask: number
    name: unexplained
    text: What percentage of the variation in the number of sunburns is not explained by the linear relationship with cone sales?
    formula: 100 * (1 - r_squared)
    unit: "%"
    round: 1
    mistakes:
      - {formula: 100 * (1 - r), feedback: "The explained share is r², not r."}
      - {formula: 100 * r_squared, feedback: That is the share that the line explains.}
  - ask: text
    text: Name a third variable that could produce this correlation, and say how.
    answer: Sunny weather (or the size of the crowd) raises both the sales of ice cream and the number of sunburns.
    points: 2
    rubric: [Names a plausible third variable, Says how it affects both variables]
  - ask: interpret-r-squared
