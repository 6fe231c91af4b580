return { name = ..., part = require("pkg.part") }
