/**
 * The Simplified Chinese text for each `data-message` and `data-label` in index.html.
 * @type {Record<string, string>}
 */
export const CHINESE = {
  title: "Baton 演示",
  console: "控制台",
  lead: "页面停留时长由服务器时钟证明，奖励只发放一次。当前用户：",
  resetVisitor: "换一个新用户重新开始",
  trouble: "操作未成功，请重试。",
  passQuiz: "通过一次测验",
  waiveDays: "补签两天",

  caseOverline: "案例",
  caseTitle: "掉落的接力棒",
  caseProblem:
    "某学习网站规定，阅读案例半分钟可得十积分。一天早上，读者纷纷投诉：明明读完了，积分却迟迟不到账。服务器没有任何报错，每次心跳都返回 200。",
  caseProtocol:
    "这个网站没有会话表，读者的进度保存在一个签名令牌里。每次心跳把令牌交给服务器，服务器按自己的时钟加上距上次心跳的时长，再交回一个新令牌。",
  caseCause:
    "而页面每次发送的都是第一个令牌。前十五秒一切正常；此后，每次心跳看起来都隔了很久，而间隔过长是不计时的。原来接力棒从未被接过去。",
  caseExperiment:
    "打开“重发旧令牌”即可重现这个错误。也可以切换到别的标签页再回来：离开时进度会被保存，离开期间不计时。",

  heartbeatsOverline: "发往 Baton 的请求",
  heartbeatsTitle: "心跳",
  heartbeatsLabel: "请求列表，最新的在前",
  resend: "重发旧令牌",
  hint: "服务器提示：",
  saved: "已保存",
  unsaved: "未保存",

  clipOverline: "短片",
  clipTitle: "播放过的才算数",
  clipLabel: "一段无声动画：接力棒依次经过四棒",
  clipText:
    "直接拖到结尾不会计入，重复观看的片段只算一次，最高支持两倍速。进度条显示已计入的片段，每次暂停或跳转时都会保存。",

  courseOverline: "课程",
  courseTitle: "两节课，按顺序学习",
  courseText: "试试先打开第 2 课：学满十秒第 1 课之前，它是锁定的。",
  lesson1Title: "第 1 课：交接棒",
  lesson1Text:
    "接棒者提前起跑，让两人在交接时都处于全速。谁也不看接力棒：一人喊口令，另一人向后伸手。",
  lesson2Title: "第 2 课：最后一棒",
  lesson2Text:
    "最后一棒接过接力棒，不再交给任何人。本课会在某个时刻询问你是否在场；结束本课的那次心跳，也会同时发放整门课程的奖励。",
};
