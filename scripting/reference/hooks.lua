-- A plugin for lua-language-server, which cannot infer the arguments of a global function.
-- It reads each hook as if its arguments were annotated, each attribute as if it were a declared field of bodies,
-- and the server's own definitions of what the sandbox withholds as if they were deprecated. No file is changed.
local hooks = {
  -- HOOKS
}
local withheld = {
  -- WITHHELD
}

local function annotations(types, arguments)
  local lines = {}
  for name in arguments:gmatch("[%a_][%w_]*") do
    local kind = types[#lines + 1]
    lines[#lines + 1] = kind and ("---@param %s %s\n"):format(name, kind)
  end
  return table.concat(lines)
end

function OnSetText(_, text) -- luacheck: globals OnSetText
  local diffs, previous = {}, ""
  local isDefinitions = text:find("^%-%-%-@meta")
  for start, line in text:gmatch("()([^\n]+)") do
    local name, arguments = line:match("^%s*function%s+([%w_]+)%s*(%b())")
    if not name then name, arguments = line:match("^%s*([%w_]+)%s*=%s*function%s*(%b())") end
    if hooks[name] and not previous:find("^%s*%-%-%-%s*@") then
      diffs[#diffs + 1] = { start = start, finish = start - 1, text = annotations(hooks[name], arguments) }
    end
    local attribute = line:match("^%s*attribute%s*%(%s*['\"]([%w_]+)")
    if attribute then
      diffs[#diffs + 1] = { start = start, finish = start - 1, text = ("---@class body\n---@field %s number\n\n"):format(attribute) }
    end
    if isDefinitions and withheld[line:match("^function ([%w.]+)%(") or line:match("^(%w+) = ")] then
      diffs[#diffs + 1] = { start = start, finish = start - 1, text = "---@deprecated Rubble's sandbox withholds it\n" }
    end
    previous = line
  end
  return #diffs > 0 and diffs or nil
end
