package crawler

import "context"

// Tick runs the schedule once.
func (c *Crawler) Tick(ctx context.Context) error { return c.queueDue(ctx, tick{}) }
