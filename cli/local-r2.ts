import { R2_PLUGIN } from "miniflare";

const servicesOf = R2_PLUGIN.getServices;

/**
 * Miniflare's R2 hashes what it stores through a stream, which takes most of an upload's time on workerd's usual
 * streams. This gives that one service the newer ones. The Worker keeps those that it has when deployed.
 * The flag is experimental, so check it when miniflare is upgraded.
 */
export function speedUpLocalR2(): void {
  R2_PLUGIN.getServices = async (options) => {
    const services = await servicesOf(options);
    for (const service of Array.isArray(services) ? services : [])
      if ("worker" in service && service.name === "r2:bucket")
        service.worker?.compatibilityFlags?.push("typescript_implemented_streams");
    return services;
  };
}
