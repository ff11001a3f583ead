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
CREATE TABLE `reviews` (
	`run` text NOT NULL,
	`node` text NOT NULL,
	`id` text NOT NULL,
	`verdict` text NOT NULL,
	`row` text,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`run`, `node`, `id`)
);
--> statement-breakpoint
CREATE TABLE `run_steps` (
	`run` text NOT NULL,
	`stage` integer NOT NULL,
	`step` integer NOT NULL,
	`result` text NOT NULL,
	PRIMARY KEY(`run`, `stage`, `step`)
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`createdAt` integer NOT NULL,
	`record` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `runs_by_time` ON `runs` (`createdAt`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`createdAt`);--> statement-breakpoint
CREATE TABLE `deliveries` (
	`place` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`notice` text NOT NULL,
	`type` text NOT NULL,
	`run` text,
	`facts` text NOT NULL,
	`state` text NOT NULL,
	`attempts` text NOT NULL,
	`createdAt` integer NOT NULL,
	`nextAt` integer,
	FOREIGN KEY (`notice`) REFERENCES `hooks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `deliveries_id_unique` ON `deliveries` (`id`);--> statement-breakpoint
CREATE TABLE `hooks` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`settings` text NOT NULL,
	`enabled` integer NOT NULL,
	`secret` text,
	`holder` text NOT NULL,
	`oldSecret` text,
	`oldSecretUntil` integer,
	`oldHolder` text,
	`linksFrom` integer DEFAULT 0 NOT NULL,
	`createdBy` text NOT NULL,
	`createdAt` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `posts` (
	`webhook` text NOT NULL,
	`id` text NOT NULL,
	`run` text NOT NULL,
	`started` integer NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`webhook`, `id`),
	FOREIGN KEY (`webhook`) REFERENCES `hooks`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `posts_time` ON `posts` (`webhook`,`at`);--> statement-breakpoint
CREATE TABLE `schedules` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`cron` text NOT NULL,
	`timeZone` text NOT NULL,
	`refresh` integer NOT NULL,
	`budget` real NOT NULL,
	`enabled` integer NOT NULL,
	`createdBy` text NOT NULL,
	`createdAt` integer NOT NULL,
	`nextAt` integer,
	`nextRun` text NOT NULL,
	`tries` integer NOT NULL,
	`last` text
);
--> statement-breakpoint
CREATE TABLE `timers` (
	`part` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`part`, `key`)
);
