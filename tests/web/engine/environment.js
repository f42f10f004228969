// Emscripten puts this before the test program, which would otherwise see none of the environment's variables.
Module.preRun = () => Object.assign(ENV, process.env);
