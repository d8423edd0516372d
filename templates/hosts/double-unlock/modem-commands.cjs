"use strict";

/** The modem answers one command at a time, so each exchange holds its lock. */
async function exchange(modem, command) {
  await modem.lock.acquire();
  try {
    if (!modem.port.isOpen) {
      throw new Error("The modem is not connected");
    }
    await modem.port.write(`${command}\r`);
    const response = await modem.port.readLine({ timeout: 2000 });
    if (response.startsWith("ERROR")) {
      throw new Error(`${command} was refused: ${response}`);
    }
    return response;
  } finally {
    modem.lock.release();
  }
}

module.exports = { exchange };
