tasks:
  - { task_key: retired, evaluator: checkin, period: ONCE, points: 0, enabled: false }
  - { task_key: after-retired, evaluator: checkin, period: ONCE, points: 0, requires: [retired] }
  - { task_key: induction, evaluator: checkin, period: ONCE, points: 0 }
  - { task_key: refresher, evaluator: checkin, period: YEARLY, points: 0 }
  - { task_key: certification, evaluator: all, period: YEARLY, points: 100, of: [induction, refresher] }
