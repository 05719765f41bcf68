// Package browsertest has the tests that use the site in headless Chromium. They
// find it on PATH or in TOOLSCORE_CHROMIUM, and outside CI they skip without it.
package browsertest
