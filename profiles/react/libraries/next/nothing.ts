// Analytics, and scripts from other sites. They draw nothing, and here they send nothing either.
const nothing = () => null;

export {
  nothing as Analytics,
  nothing as default,
  nothing as inject,
  nothing as injectSpeedInsights,
  nothing as SpeedInsights,
  nothing as track,
};
