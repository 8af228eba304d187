-- wrk script: beats many live sessions in turn, passing each reply's token on, and checks every reply.
-- Arguments: a file of tokens, the kind of beat (dwell, coverage, save or echo), the time at which the
-- sessions began, and the mean pause before a request in milliseconds.

local queue, head, tail = {}, 1, 0
local file, kind, began, pause
local threads = {}
good, bad = 0, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  file, kind, began, pause = io.open(args[1]), args[2], tonumber(args[3]), tonumber(args[4])
  if pause > 0 then
    delay = function() return math.random(0, 2 * pause) end
  end
end

local function body(token, now)
  local more = ""
  if kind == "coverage" then
    more = string.format(',"readings":{"position_ms":%d}', now - began)
  elseif kind == "save" then
    more = ',"save":true'
  end
  return '{"session_id":"' .. token .. '"' .. more .. "}"
end

function request()
  local token, json = file:read(), nil
  if token then
    json = body(token, began)
  else
    json, queue[head], head = queue[head], nil, head + 1
  end
  return "POST /api/growth/sessions/-/heartbeat HTTP/1.1\r\nHost: localhost\r\n"
    .. "Content-Type: application/json\r\nContent-Length: " .. #json .. "\r\n\r\n" .. json
end

local function after(reply, name)
  local _, last = reply:find(name, 1, true)
  return last and last + 1
end

function response(status, _, reply)
  local from, credited = after(reply, '"session_id":"'), after(reply, '"credited_ms":')
  local earned = credited and reply:byte(credited) ~= 48 and after(reply, '"outcome":"credited"')
  if status == 200 and (earned or kind == "echo") then good = good + 1 else bad = bad + 1 end
  if from then
    local now = kind == "coverage" and tonumber(reply:match("%d+", after(reply, '"server_time":')))
    tail = tail + 1
    queue[tail] = body(reply:sub(from, reply:find('"', from, true) - 1), now)
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("RESULT %d %d %d %d", threads[1]:get("good"),
    threads[1]:get("bad") + errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration, latency:percentile(99)))
end
