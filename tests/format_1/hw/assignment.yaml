title: Pinned homework
seed: 4829
problems: [building-stories, own.yaml]
due: 2026-10-05
timezone: America/New_York
late_penalty: 0.5
extensions: {s04: 2999-01-01}
excused: [s11]
web: {address: "https://stats.example.edu"}
