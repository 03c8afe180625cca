# The rest is optional. Remove the # from a line to change it, unless it is set above.

# course: STAT 200
# instructions: Show your work, and write each answer in its box.
# paper: letter                          # or a4
# space: some                            # room for working: none, some or plenty
# double_sided: true                     # each student starts on a fresh sheet of paper

# preset: refuse                         # a style of course: or mean, ap, openstax, triola,
#                                        # practice-of-statistics, openintro, edexcel, ib
# notation: mx+b                         # or ax+b, a+bx, b0+b1x, beta
# working: sums                          # how solutions are worked; or sxy, ti-84, desmos, spreadsheet
# hedge: required                        # a sentence on the slope must say "predicted"; or optional
# carry: rounded-equation                # the rounding method that the key prints; or rounded-steps, exact
# when_outside: not-meaningful           # or warn, predict
# when_not_significant: not-meaningful   # or mean, predict
# alpha: 0.05
# critical_values: printed               # or look-up

# Every valid way of rounding is accepted already. These widen that, or change the partial credit.
# tolerance: {relative: 0.01}
# credit: {follow-through: 1, unexplained-follow-through: 0.5, rounding: 0.75}

# keep: last                             # of several submissions; or first, best
# due: 2027-03-01 17:00
# timezone: America/New_York
# late_penalty: {per_day: 0.1, most: 0.5}
# sections: {Evening: {due: 2027-03-02}}
# extensions: {s001: 2027-03-08}
# excused: [s002]

# For "grader serve". With an address, each worksheet carries the student's link as a QR code.
# web: {attempts: 3, marks: at-once, solutions: after-deadline, address: "https://stats.example.edu"}
