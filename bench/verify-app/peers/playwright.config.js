export default {
  fullyParallel: true,
  globalSetup: "./sign-in.js",
  outputDir: `${process.env.BENCH_FOLDER}/results`,
  reporter: "dot",
  timeout: 300_000,
  use: {
    baseURL: process.env.BENCH_URL,
    launchOptions: { executablePath: process.env.TOOLSWEEP_BROWSER, args: ["--enable-features=WebMCP"] },
  },
};
