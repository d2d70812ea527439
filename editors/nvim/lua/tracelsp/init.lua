-- The plugin's interface for other Lua code.

local M = {}

---@class tracelsp.SearchOptions
---@field regex? boolean
---@field limit? integer The default is 100; 0 is no limit.
---@field buf? integer A buffer of the tree to search. The default is the current one.

---Searches the messages by words, a regex or a pasted log line, asynchronously.
---Items are ranked: a picker should neither filter nor sort them.
---@param query string
---@param options? tracelsp.SearchOptions
---@param on_result fun(items: tracelsp.Item[], total: integer, error_message: string?)
---@return fun() cancel Call it when the query has changed; `on_result` is then not called.
function M.search(query, options, on_result)
  options = options or {}
  local server = require('tracelsp.server')
  -- A picker calls this at each key, which must not restart a server that has failed.
  local failure = require('tracelsp.program').last_failure
  if failure then
    on_result({}, 0, failure)
    return function() end
  end
  local started, client = pcall(server.get_client, options.buf)
  if not started then
    ---@cast client any
    on_result({}, 0, client.reason or client)
    return function() end
  end
  local params = { query = query, regex = options.regex, limit = options.limit }
  return server.send_request(client, 'tracelsp/search', params, function(error_message, found)
    if error_message then
      on_result({}, 0, error_message)
    else
      on_result(require('tracelsp.item').from_messages(found.messages), found.total)
    end
  end)
end

return M
