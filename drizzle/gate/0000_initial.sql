CREATE TABLE `batch_requests` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`batcher` text NOT NULL,
	`slot` text NOT NULL,
	`batch` text,
	`tries` integer DEFAULT 0 NOT NULL,
	`reserved` real NOT NULL,
	`createdAt` integer NOT NULL,
	`need` text NOT NULL,
	`request` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `batch_requests_by_slot` ON `batch_requests` (`batcher`,`slot`);--> statement-breakpoint
CREATE INDEX `batch_requests_by_batch` ON `batch_requests` (`batcher`,`batch`);--> statement-breakpoint
CREATE TABLE `batchers` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`asker` text NOT NULL,
	`fault` text,
	`failingSince` integer,
	`cancelled` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `charges` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`charge` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `claims` (
	`account` text NOT NULL,
	`slot` text NOT NULL,
	`reply` integer NOT NULL,
	PRIMARY KEY(`account`, `slot`),
	FOREIGN KEY (`reply`) REFERENCES `replies`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `claims_by_reply` ON `claims` (`reply`,`account`);--> statement-breakpoint
CREATE TABLE `replies` (
	`id` integer PRIMARY KEY NOT NULL,
	`key` text NOT NULL,
	`node` text NOT NULL,
	`owner` text NOT NULL,
	`account` text NOT NULL,
	`reusable` integer NOT NULL,
	`createdAt` integer NOT NULL,
	`inputTokens` integer NOT NULL,
	`outputTokens` integer NOT NULL,
	`cost` real,
	`milliseconds` integer NOT NULL,
	`answer` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `replies_by_key` ON `replies` (`key`);--> statement-breakpoint
CREATE INDEX `replies_by_owner` ON `replies` (`key`,`owner`);--> statement-breakpoint
CREATE TABLE `timers` (
	`part` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`part`, `key`)
);
