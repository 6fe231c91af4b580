---Applies a hand-in's settings, once the checker has made its own. Those that the task rests on must still hold then.
---@param setting fun(keys?: table): table such as threads
---@param given any what the hand-in returned
---@param kept table<string, any> the checker's keys and values
return function(setting, given, kept)
  assert(type(given) == "table", "the file must return a table of settings")
  setting(kept)
  setting(given)
  for key, value in pairs(kept) do
    assert(setting()[key] == value, ("the task needs %s = %s, so leave that as it is"):format(key, tostring(value)))
  end
end
