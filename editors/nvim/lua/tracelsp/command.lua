-- `:Tracelsp` and its subcommands.

local copy = require('tracelsp.copy')
local lists = require('tracelsp.lists')
local report = require('tracelsp.report')
local server = require('tracelsp.server')
local statement = require('tracelsp.statement')
local step = require('tracelsp.step')
local triage = require('tracelsp.triage')

local M = {}

---@class tracelsp.Subcommand
---@field run fun(argument: string?, invocation: vim.api.keyset.create_user_command.command_args)
---@field takes_text? boolean
---@field choices? string[] The valid arguments, unless `takes_text` is set.

---@param regex boolean
---@return tracelsp.Subcommand
local function create_search_subcommand(regex)
  return {
    takes_text = true,
    run = function(query)
      if query then
        lists.search(query, regex)
      else
        require('tracelsp.picker').open(regex)
      end
    end,
  }
end

---@param direction -1|1
---@return tracelsp.Subcommand
local function create_step_subcommand(direction)
  return {
    choices = { 'hit' },
    run = function(target)
      if target == 'hit' then
        triage.step_to_hit(direction)
      else
        step.step(direction)
      end
    end,
  }
end

---@type table<string, tracelsp.Subcommand>
local subcommands = {
  messages = {
    choices = { 'file', 'function' },
    run = function(scope)
      if scope == 'file' then
        lists.list_file_messages()
      else
        lists.list_function_messages(server.get_cursor_params())
      end
    end,
  },
  search = create_search_subcommand(false),
  regex = create_search_subcommand(true),
  resolve = {
    takes_text = true,
    run = function(text, invocation)
      if text then
        statement.go_from_text(text)
      else
        statement.go_from_buffer(invocation)
      end
    end,
  },
  clipboard = { run = statement.go_from_clipboard },
  next = create_step_subcommand(1),
  previous = create_step_subcommand(-1),
  stop = { run = step.stop },
  summary = { run = triage.show_summary },
  filter = { takes_text = true, run = triage.filter_log },
  only = { run = triage.show_only_statement },
  hide = { run = triage.hide_statement },
  values = { run = triage.show_values },
  diff = { takes_text = true, run = triage.show_first_divergence },
  enable = { choices = { 'function', 'message' }, run = copy.enable },
  breakpoint = {
    choices = { 'gdb', 'lldb' },
    run = function(debugger)
      copy.breakpoint(debugger or 'gdb')
    end,
  },
  root = { takes_text = true, run = server.add_root },
  restart = { run = server.restart },
}

local names = vim.tbl_keys(subcommands)
table.sort(names)

---@param invocation vim.api.keyset.create_user_command.command_args
local function dispatch(invocation)
  local name, rest = invocation.args:match('^%s*(%S+)%s*(.*)$')
  local subcommand = subcommands[name]
    or report.abort(("there is no subcommand '%s'. See :help :Tracelsp"):format(name))
  local choices = subcommand.choices or {}
  local argument = subcommand.takes_text and rest or vim.trim(rest)
  if argument ~= '' and not subcommand.takes_text and not vim.list_contains(choices, argument) then
    report.abort(
      ('%s takes %s'):format(name, #choices > 0 and table.concat(choices, ' or ') or 'no argument')
    )
  end
  subcommand.run(argument ~= '' and argument or nil, invocation)
end

---@param invocation vim.api.keyset.create_user_command.command_args
function M.run(invocation)
  report.run_protected(dispatch, invocation)
end

---@param prefix string The word being completed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(prefix, line)
  local before = vim.trim(line:sub(1, #line - #prefix):match('T%a*%s(.*)$') or '')
  if before == 'root' or before == 'diff' then
    return vim.fn.getcompletion(prefix, before == 'root' and 'dir' or 'file')
  end
  local choices = before == '' and names or subcommands[before] and subcommands[before].choices
  return vim.tbl_filter(function(word)
    return vim.startswith(word, prefix)
  end, choices or {})
end

return M
