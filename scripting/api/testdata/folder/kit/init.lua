return function() return { size = 3 } end
