error("lib/answer.lua comes first")
