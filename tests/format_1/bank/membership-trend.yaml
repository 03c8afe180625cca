title: A trend over calendar years
topics: [time trend, extrapolation, shifting x]
level: standard
text: >
  The table gives the membership of an imaginary rowing club in {{ n }} years. With years as $x$, a small
  change in the slope moves the intercept a long way, so keep every digit of the slope as you work.
x: {name: year, range: [2006, 2022], decimals: 0}
y: {name: number of members, unit: members, range: [170, 260], decimals: 0}
generate: {n: [7, 8], r: [0.92, 0.99], spacing: even}
round: 4
shuffle_predictions: true
parts:
  - ask: slope
  - {ask: intercept, round: 2}
  - ask: intercept-sense
  - {ask: prediction, at: inside, round: 0}
  - {ask: prediction, at: outside, round: 0}
