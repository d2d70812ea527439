-- The commands that fill the quickfix list with messages.

local item = require('tracelsp.item')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local window = require('tracelsp.window')

local M = {}

local max_search_results = 1000

---@param params lsp.TextDocumentPositionParams
function M.list_function_messages(params)
  local found = server.request_sync('tracelsp/functionMessages', params)
    or report.abort('the cursor is not in a function')
  local name = found['function'] or 'this function'
  if #found.messages == 0 then
    report.abort(name .. ' has no messages')
  end
  for _, message in ipairs(found.messages) do
    message['function'] = nil -- The list title contains the function name.
  end
  window.open_quickfix('Messages of ' .. name, item.from_messages(found.messages))
end

function M.list_file_messages()
  local params = { textDocument = vim.lsp.util.make_text_document_params(0) }
  local messages = {}
  for _, group in ipairs(server.request_sync('tracelsp/fileMessages', params)) do
    vim.list_extend(messages, group.messages)
  end
  if #messages == 0 then
    report.abort('this file has no messages')
  end
  window.open_quickfix('Messages of ' .. vim.fn.expand('%:t'), item.from_messages(messages))
end

---@param query string
---@param regex boolean
function M.search(query, regex)
  ---@type tracelsp.SearchResult
  local found = server.request_sync(
    'tracelsp/search',
    { query = query, regex = regex, limit = max_search_results }
  )
  if found.total == 0 then
    server.abort_with_empty_reasons('no message matches', query)
  end
  local omitted_count = found.total - #found.messages
  local title = ('Messages matching %s%s'):format(
    query,
    omitted_count > 0 and (' (%d more not listed)'):format(omitted_count) or ''
  )
  window.open_quickfix(title, item.from_messages(found.messages))
end

return M
