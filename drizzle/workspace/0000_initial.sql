CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`author` text NOT NULL,
	`action` text NOT NULL,
	`detail` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `dataset_deliveries` (
	`run` text NOT NULL,
	`node` text NOT NULL,
	PRIMARY KEY(`run`, `node`)
);
--> statement-breakpoint
CREATE TABLE `dataset_files` (
	`id` text NOT NULL,
	`dataset` text NOT NULL,
	`name` text NOT NULL,
	`position` integer NOT NULL,
	`since` integer NOT NULL,
	`until` integer,
	`file` text NOT NULL,
	PRIMARY KEY(`id`, `since`)
);
--> statement-breakpoint
CREATE INDEX `files_by_dataset` ON `dataset_files` (`dataset`,`name`);--> statement-breakpoint
CREATE TABLE `dataset_pins` (
	`holder` text NOT NULL,
	`version` text NOT NULL,
	PRIMARY KEY(`holder`, `version`)
);
--> statement-breakpoint
CREATE INDEX `pins_by_version` ON `dataset_pins` (`version`);--> statement-breakpoint
CREATE TABLE `dataset_versions` (
	`id` text PRIMARY KEY NOT NULL,
	`dataset` text NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`rows` integer NOT NULL,
	`bytes` integer NOT NULL,
	`files` integer NOT NULL,
	`urls` integer NOT NULL,
	`fields` text NOT NULL,
	`change` text NOT NULL,
	`author` text,
	`createdAt` integer NOT NULL,
	`updatedAt` integer NOT NULL,
	`replacedAt` integer
);
--> statement-breakpoint
CREATE INDEX `versions_by_name` ON `dataset_versions` (`name`,`replacedAt`);--> statement-breakpoint
CREATE INDEX `versions_by_dataset` ON `dataset_versions` (`dataset`,`version`);--> statement-breakpoint
CREATE TABLE `import_parts` (
	`import` text NOT NULL,
	`part` integer NOT NULL,
	PRIMARY KEY(`import`, `part`)
);
--> statement-breakpoint
CREATE TABLE `imports` (
	`id` text PRIMARY KEY NOT NULL,
	`createdAt` integer NOT NULL,
	`job` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`budget` real NOT NULL,
	`state` text NOT NULL,
	`gates` text NOT NULL,
	`usage` text NOT NULL,
	`expiresAt` integer
);
--> statement-breakpoint
CREATE TABLE `daily_usage` (
	`day` text NOT NULL,
	`endpoint` text NOT NULL,
	`kind` text NOT NULL,
	`weight` real NOT NULL,
	`tally` text NOT NULL,
	PRIMARY KEY(`day`, `endpoint`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `endpoints` (
	`name` text PRIMARY KEY NOT NULL,
	`provider` text NOT NULL,
	`baseUrl` text NOT NULL,
	`model` text NOT NULL,
	`sealedKey` text,
	`capabilities` text NOT NULL,
	`maxConcurrency` integer,
	`timeoutSeconds` integer NOT NULL,
	`ownerPrice` text,
	`updatedAt` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `gates` (
	`id` text PRIMARY KEY NOT NULL,
	`lastCharge` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `holds` (
	`holder` text NOT NULL,
	`account` text NOT NULL,
	`amount` real NOT NULL,
	`expiresAt` integer,
	PRIMARY KEY(`holder`, `account`)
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
CREATE TABLE `run_index` (
	`id` text PRIMARY KEY NOT NULL,
	`pipeline` text NOT NULL,
	`status` text NOT NULL,
	`createdAt` integer NOT NULL,
	`revision` integer NOT NULL,
	`summary` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `run_index_by_time` ON `run_index` (`createdAt`);--> statement-breakpoint
CREATE TABLE `timers` (
	`part` text NOT NULL,
	`key` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`part`, `key`)
);
