title: Membership of a rowing club
topics: [time trend, extrapolation, shifting x]
level: standard
text: >
  A rowing club counts its members every two years. The table gives {{ n }} of these counts. With years as
  $x$, a small change in the slope moves the intercept a long way, so keep every digit of the slope as you
  work.
source: Simulated data
x: {name: year, also: [time, date], range: [2002, 2024], step: 2}
y: {name: number of members, also: [membership], unit: members, range: [170, 260], decimals: 0}
generate: {n: [7, 8], r: [0.92, 0.99], spacing: even}
round: 4
shuffle_predictions: true
parts:
  - ask: slope
  - {ask: intercept, round: 2}
  - ask: intercept-sense
  - {ask: prediction, at: inside, round: 0}
  - {ask: prediction, at: outside, round: 0}
