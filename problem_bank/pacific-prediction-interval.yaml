title: Sea temperature in January and February
topics: [inference, prediction interval, software output, real data]
level: advanced
text: >
  February's mean sea surface temperature in a region of the eastern Pacific is regressed on January's, for
  {{ n }} years sampled from 1950 to 2010. Take the conditions for inference as met.
source: NOAA National Weather Service, ERSST.V3B, Niño 1+2 region, by way of statsmodels (public domain).
x: {name: January temperature, also: [Jan], unit: °C, column: january}
y: {name: February temperature, also: [Feb], unit: °C, column: february}
generate: {from: data/pacific-temperature.csv, n: [12, 16], r: [0.65, 0.97]}
given: [output, summary]
parts:
  - ask: equation
  - {ask: prediction-interval, at: inside, round: 2}
  - ask: choice
    text: At which January temperature would a prediction interval be narrowest?
    correct: At the mean of the January values.
    wrong:
      - {text: At the lowest of the January values., feedback: The interval widens as x moves away from its mean.}
      - {text: At the highest of the January values., feedback: The interval widens as x moves away from its mean.}
      - {text: It is equally wide at every value., feedback: Any error in the slope matters more the further x is from its mean.}
    solution: The term $(x - \bar{x})^2$ in the standard error is zero at the mean.
