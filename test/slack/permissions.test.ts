import { expect, test } from 'vitest';
import { groups, people, TEAM, textOf } from '../../src/sandbox/slack/index.js';
import { startWorld, terms } from '../support/world.js';

async function withCard(settings = {}) {
  const world = await startWorld({ settings });
  await world.add('acme', terms('The fee is €1.'));
  await world.check();
  return {
    world,
    ...world,
    card: await world.newest(),
    decided: async () => (await world.status('acme')).reference !== null,
  };
}

test('a guest and an outsider are told why they cannot act, or look around', async () => {
  const { slack, card } = await withCard();
  for (const [person, why] of [
    [people.guest, 'Guests cannot'],
    [people.outsider, 'you belong to another'],
  ] as const) {
    await slack.as(person).click(card, 'Accept');
    expect((await slack.as(person).dialog(why)).submit).toBeFalsy();
  }
  const guest = slack.as(people.guest);
  for (const command of ['add https://www.acme.example/acme', 'status', 'evidence acme']) {
    expect(textOf(await guest.ask(`/monitor ${command}`))).toContain('Guests cannot');
  }
  expect(textOf(await guest.openHome())).not.toContain('acme');
});

test('the right is checked again on the submit', async () => {
  const { slack, ada, card, decided } = await withCard();
  await ada.click(card, 'Accept');
  await ada.dialog('Later versions');
  slack.changePerson(people.ada, { role: 'guest' });
  expect(textOf((await ada.submit()).view!)).toContain('Guests cannot');
  expect(await decided()).toBe(false);
});

test('with SMALLPRINT_EDITORS, other members may look but not decide', async () => {
  const { slack, ben, card, decided } = await withCard({ SMALLPRINT_EDITORS: `U0NOBODY, ${groups.editors.id}` });
  const cleo = slack.as(people.cleo);
  expect(textOf(await cleo.ask('/monitor pending'))).toContain('acme');
  await cleo.click(card, 'Accept');
  await cleo.dialog('Only the editors');
  await ben.click(card, 'Accept');
  await ben.submit();
  expect(await decided()).toBe(true);
});

test('when Slack will not say who somebody is, they are refused, and when it is too slow, asked to try again', async () => {
  const { slack, ada, card } = await withCard();
  slack.faults.serverError('users.info');
  await ada.click(card, 'Accept');
  expect((await ada.dialog('would not say who you are')).submit).toBeFalsy();

  slack.faults.refuse('views.open', 'expired_trigger_id', { times: 2 });
  await ada.click(card, 'Accept');
  await ada.answer('Please try again');
  await ada.command('/monitor edit acme');
  await ada.answer('Please try again');
  expect(slack.latest(card)).toEqual(card);
});

test('in HTTP mode, a request without a valid signature is turned away', async () => {
  const { bot } = await startWorld({ mode: 'http' });
  const headers = {
    'content-type': 'application/x-www-form-urlencoded',
    'x-slack-signature': 'v0=00',
    'x-slack-request-timestamp': String(Math.floor(Date.now() / 1000)),
  };
  const answer = await fetch(`http://127.0.0.1:${bot.port}/slack/events`, {
    method: 'POST',
    headers,
    body: 'command=/monitor&text=status',
  });
  expect(answer.status).toBe(401);
});

test('on Enterprise Grid only members of this workspace decide, and Slackbot never does', async () => {
  const { slack, card } = await withCard();
  const clicks = async (person: Parameters<typeof slack.as>[0]) => {
    await slack.as(person).click(card, 'Accept');
    return textOf(await slack.as(person).dialog());
  };
  slack.changePerson(people.ada, { teams: ['T0SIBLING'] });
  expect(await clicks(people.ada)).toContain('you belong to another');
  slack.changePerson(people.ben, { teams: ['T0SIBLING', TEAM.id] });
  expect(await clicks(people.ben)).toContain('Later versions');

  slack.workspace.directory.people.set('USLACKBOT', {
    id: 'USLACKBOT',
    handle: 'slackbot',
    name: 'Slackbot',
    role: 'member',
  });
  slack.invite(card.channel, 'USLACKBOT');
  expect(await clicks('USLACKBOT')).toContain('Only a person');
});
