CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`author` text NOT NULL,
	`action` text NOT NULL,
	`detail` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `pipelines` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`nodes` integer NOT NULL,
	`createdAt` integer NOT NULL,
	`updatedAt` integer NOT NULL,
	`updatedBy` text NOT NULL,
	`watchers` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `run_slots` (
	`place` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run` text NOT NULL,
	`askedAt` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `run_slots_run_unique` ON `run_slots` (`run`);--> statement-breakpoint
CREATE TABLE `timers` (
	`part` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`part`, `key`)
);
