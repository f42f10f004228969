int status_for(int arguments) { return 10 * (arguments - 1); }
