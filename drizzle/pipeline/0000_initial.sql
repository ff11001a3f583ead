CREATE TABLE `turns` (
	`place` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`turn` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `turns_id_unique` ON `turns` (`id`);--> statement-breakpoint
CREATE TABLE `commits` (
	`version` integer PRIMARY KEY NOT NULL,
	`id` text,
	`client` text,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	`note` text,
	`mutations` text NOT NULL,
	`inverse` text NOT NULL,
	`problems` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `commits_id_unique` ON `commits` (`id`);--> statement-breakpoint
CREATE TABLE `head` (
	`id` integer PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`pipeline` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `timers` (
	`part` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`part`, `key`)
);
