title: Regression homework
course: A demonstration, with made-up students
seed: 2024
problems:
  - building-stories
  - coaster-speed
  - winter-heating
