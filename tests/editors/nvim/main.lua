-- Runs the tests of every *_test.lua beside this file. Each gets a Neovim of its own.

local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. '/?.lua;' .. package.path
local Editor = require('editor')

for _, file in ipairs(vim.fn.glob(here .. '/*_test.lua', true, true)) do
  assert(loadfile(file))(function(name, body)
    if vim.regex('\\v' .. (vim.env.ONLY or '')):match_str(name) then
      local editor = Editor.new()
      local ok, error_message = xpcall(function()
        body(editor)
        editor:assert_no_errors()
      end, debug.traceback)
      io.stdout:write(
        ok and ('ok %s\n'):format(name)
          or ('not ok %s\n%s\n%s\n'):format(name, error_message, editor:get_message_history())
      )
      io.stdout:flush()
      editor:close()
    end
  end)
end
