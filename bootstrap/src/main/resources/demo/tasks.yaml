tasks:
  - task_key: case-view-daily
    title: Read a case for 30 seconds
    evaluator: dwell
    period: DAILY
    points: 10
    need_seconds: 30
    max_gap_ms: 15000
    position: 1
    meta: { link: "#case", titles: { zh: 阅读案例 30 秒 } }

  - task_key: clip-watch
    title: Watch the clip
    evaluator: coverage
    period: ONCE
    points: 20
    cases: [relay-clip]
    duration_seconds: 20
    need_percent: 90
    max_gap_ms: 6000
    position: 2
    meta: { link: "#clip", titles: { zh: 观看短片 } }

  - task_key: check-in-daily
    title: Check in
    evaluator: checkin
    period: DAILY
    points: 2
    position: 3
    meta: { titles: { zh: 每日签到 } }

  - task_key: quiz-weekly
    title: Pass three different quizzes
    evaluator: count
    period: WEEKLY
    points: 15
    event: quiz.passed
    need_count: 3
    distinct: true
    position: 4
    meta: { titles: { zh: 通过三个不同的测验 } }

  - task_key: check-in-streak
    title: Check in three days in a row
    evaluator: streak
    period: ONCE
    points: 50
    of: check-in-daily
    need_days: 3
    position: 5
    meta: { titles: { zh: 连续签到三天 } }

  - task_key: relay-1
    title: "Lesson 1: the handover"
    evaluator: dwell
    period: ONCE
    points: 5
    need_seconds: 10
    position: 6
    meta: { link: "#course", titles: { zh: 第 1 课：交接棒 } }

  - task_key: relay-2
    title: "Lesson 2: the anchor leg"
    evaluator: dwell
    period: ONCE
    points: 5
    need_seconds: 10
    requires: [relay-1]
    check_every_seconds: 10
    position: 7
    meta: { link: "#course", titles: { zh: 第 2 课：最后一棒 } }

  - task_key: relay-course
    title: Finish the course
    evaluator: all
    period: ONCE
    points: 30
    of: [relay-1, relay-2]
    position: 8
    meta: { link: "#course", titles: { zh: 完成课程 } }

  - task_key: bonus-daily
    title: "Daily bonus: read and check in"
    evaluator: all
    period: DAILY
    points: 8
    of: [case-view-daily, check-in-daily]
    position: 9
    meta: { titles: { zh: 每日奖励：阅读并签到 } }
