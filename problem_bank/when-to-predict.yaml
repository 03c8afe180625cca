title: Advertising and customers
topics: [significance, extrapolation, correlation]
level: standard
variables:
  shop: [bakery, bookstore, flower shop, bicycle shop]
text: A {{ shop }} compares its spending on advertising with its number of customers in {{ n }} weeks.
source: Simulated data
x: {name: amount spent, also: [advertising, spending], unit: dollars, range: [100, 400], step: 10}
y: {name: number of customers, also: [visitors, shoppers], unit: customers, range: [180, 340], decimals: 0}
generate: {n: [8, 10], r: [0.25, 0.92], significant: either}
given: [table, plot]
shuffle_predictions: true
parts:
  - ask: r
  - ask: significance
  - {ask: why-not-meaningful, at: inside}
  - {ask: why-not-meaningful, at: outside}
