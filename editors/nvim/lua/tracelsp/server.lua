-- Sends requests to the server of the current buffer's root, starting it if necessary. The buffer
-- does not have to be attached to it.

local program = require('tracelsp.program')
local report = require('tracelsp.report')

local M = {}

local no_timeout_ms = 24 * 60 * 60 * 1000

---Waits until `predicate` returns true. Aborts if `client` stops or the user presses CTRL-C.
---@param client vim.lsp.Client
---@param predicate fun(): boolean
---@param on_abort? fun()
local function wait_until(client, predicate, on_abort)
  local has_stopped = vim.wait(no_timeout_ms, function()
    return predicate() or client:is_stopped()
  end, 10)
  if predicate() then
    return
  elseif on_abort then
    on_abort()
  end
  local failure = has_stopped and program.last_failure or nil
  local reason = has_stopped and 'the server stopped before it answered' or 'interrupted'
  report.abort(failure or reason, failure ~= nil)
end

---@param buf? integer The default is the current buffer.
---@return vim.lsp.Client
function M.get_client(buf)
  buf = buf or vim.api.nvim_get_current_buf()
  local attached = vim.lsp.get_clients({ name = 'tracelsp', bufnr = buf })[1]
  if attached and not attached:is_stopped() then
    return attached
  end
  local program_error = program.get_error()
  if program_error then
    report.abort(program_error)
  end
  program.last_failure = nil
  local config = vim.deepcopy(assert(vim.lsp.config.tracelsp))
  if type(config.root_dir) ~= 'string' then
    config.root_dir = require('tracelsp.root').find(buf)
      or report.abort('no source tree is known. Open one of its files, or :cd to it')
  end
  local id = vim.lsp.start(config, { attach = false, reuse_client = config.reuse_client })
  local client = id and vim.lsp.get_client_by_id(id)
    or report.abort('the server did not start. See :checkhealth tracelsp')
  wait_until(client, function()
    return client.initialized == true
  end)
  return client
end

---Returns the number of lines around a log line that the server of `buf` wants with it.
---@param buf integer
---@return { linesBefore: integer, linesAfter: integer }
function M.get_context_size(buf)
  return vim.tbl_get(M.get_client(buf).server_capabilities, 'experimental', 'tracelsp')
    or report.abort('the program is older than this plugin. See :checkhealth tracelsp')
end

---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_reply fun(error_message: string?, result: any) Never called after `cancel`.
---@return fun() cancel
function M.send_request(client, method, params, on_reply)
  local is_pending = true
  ---@diagnostic disable-next-line: param-type-mismatch
  local _, id = client:request(method, params, function(err, result)
    if is_pending then
      is_pending = false
      on_reply(err and err.message, result)
    end
  end)
  return function()
    if is_pending and id and client.requests[id] then
      client:cancel_request(id)
    end
    is_pending = false
  end
end

---Waits for the result, so that commands work in mappings, macros and with `|`.
---@param method string
---@param params table
---@param buf? integer The buffer that selects the server. The default is the current one.
---@return any
function M.request_sync(method, params, buf)
  local client = M.get_client(buf)
  local reply ---@type { error_message: string?, result: any }?
  local cancel = M.send_request(client, method, params, function(error_message, result)
    reply = { error_message = error_message, result = result }
  end)
  wait_until(client, function()
    return reply ~= nil
  end, cancel)
  assert(reply)
  return reply.error_message and report.abort(reply.error_message) or reply.result
end

---Aborts with `summary` and the server's reasons why an answer may be empty.
---@param summary string
---@param query? string The search query that matched nothing.
function M.abort_with_empty_reasons(summary, query)
  local reasons = M.request_sync('tracelsp/emptyReasons', { query = query or '' })
  report.abort(table.concat(vim.list_extend({ summary }, reasons), '; '))
end

---@return lsp.TextDocumentPositionParams
function M.get_cursor_params()
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

---@param client vim.lsp.Client
---@param directories string[]
function M.send_added_roots(client, directories)
  local added = vim.tbl_map(function(directory)
    return { uri = vim.uri_from_fname(directory), name = directory }
  end, directories)
  client:notify('workspace/didChangeWorkspaceFolders', { event = { added = added, removed = {} } })
end

---Adds `path` to the roots of the current buffer's server, then shows those roots.
---@param path string?
function M.add_root(path)
  local root, client = require('tracelsp.root'), M.get_client()
  local directory = path and vim.uv.fs_realpath(vim.fs.normalize(vim.trim(path)))
  if path and not (directory and vim.fn.isdirectory(directory) == 1) then
    report.abort(("'%s' is not a directory"):format(path))
  elseif directory and not vim.list_contains(root.get_server_roots(client), directory) then
    local owner = client.root_dir or report.abort('this buffer belongs to no source tree')
    root.added_roots[owner] = vim.list_extend(root.added_roots[owner] or {}, { directory })
    M.send_added_roots(client, { directory })
  end
  report.info('roots: ' .. table.concat(root.get_server_roots(client), ', '))
end

function M.restart()
  local filter = { name = 'tracelsp', _uninitialized = true }
  vim.iter(vim.lsp.get_clients(filter)):each(program.stop_client)
  vim.wait(no_timeout_ms, function()
    return #vim.lsp.get_clients(filter) == 0
  end, 10)
  -- Makes Neovim check the program's path again and attach each open buffer.
  vim.lsp.enable('tracelsp')
  vim.cmd.doautoall('nvim.lsp.enable FileType')
  M.get_client()
  report.info('the server has restarted')
end

return M
