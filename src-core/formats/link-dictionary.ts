/**
 * Text that scenarios are likely to hold, which the compressor may refer to without sending it. The commonest comes last.
 * Every `w1.` link depends on each byte of it: a change needs a new link version.
 */
export const LINK_DICTIONARY_V1 = [
  ',"vhosts":[{"name":"/","metadata":{"description":"Default virtual host","tags":[],"default_queue_type":"classic"}}],"vhost":"/"',
  ',"policies":[{"name":"","pattern":"^","apply-to":"queues","priority":1,"definition":{"ha-mode":"all","message-ttl":',
  '"x-consistent-hash","x-delayed-message","x-delayed-type":"x-delay":"x-stream-offset":"x-max-age":"stream"',
  '"x-single-active-consumer":true,"x-max-priority":10,"x-expires":"x-max-length-bytes":"x-delivery-limit":',
  '"x-overflow":"reject-publish-dlx","drop-head","x-max-length":"x-queue-type":"quorum"',
  ',"arguments":{"x-message-ttl":5000,"x-dead-letter-exchange":"dlx","x-dead-letter-routing-key":"retry"}}',
  ',"durable":false,"auto_delete":true,"exclusive":true,"internal":true,"arguments":{"alternate-exchange":"unrouted"}}',
  ',"tests":[{"name":"","expect":"never","later","queues":["',
  ',"producers":[{"name":"producer","exchange":"","routing_keys":["","headers":[{"mode":"burst","count":"mode":"rate","rate":',
  ',"consumers":[{"name":"worker","queue":"","on_delivery":"hold","auto-ack","prefetch":1,"connected":false,"work_ms":',
  ',"failure_rate":0.,"on_failure":"crash","publish":{"park":{"after":"offset":"first","lesson":"seed":',
  '{"do":"disconnect","consumer":"{"do":"start","producer":"{"do":"stop"{"do":"purge"{"do":"restart"},{"do":"ack"{"do":"nack"',
  '{"do":"reject","consumer":"consumer","message":"m1","requeue":true},{"do":"wait","ms":1000},{"do":"publish","id":"m',
  ',"body":"","expiration":"persistent":true,"mandatory":true,"reply_to":"correlation_id":',
  ',"arguments":{"x-match":"any-with-x"{"x-match":"all","type":"headers":{"CC":["BCC":["',
  'order.created.paid.cancelled.updated.deleted payments billing shipping notifications email audit analytics users ',
  'logs.info.warning.error.critical alerts events tasks jobs service amq.topic ',
  'Publish a message to see which queues it reaches, and why. The routing key is matched with each binding pattern: ',
  '* matches exactly one word, and # matches zero or more words. Try this: Topic exchange routing ',
  '{"kind":"producer","name":"{"kind":"consumer","name":"',
  '","type":"fanout"},{"name":"","type":"headers"},{"name":"","destination_type":"exchange","routing_key":"',
  '{"warren":1,"title":"","exchanges":[{"name":"","type":"topic"}],"queues":[{"name":"queue"},{"name":"',
  '"}],"bindings":[{"source":"","destination":"","routing_key":"*.*"},{"source":".#"},{"source":"',
  '"}],"notes":[{"name":"note","text":"',
  '"}],"steps":[{"do":"publish","exchange":"","routing_key":""},{"do":"publish","exchange":"',
  '"}],"positions":[{"kind":"exchange","name":"","x":0,"y":0},{"kind":"queue","name":"0},{"kind":"note","name":"note","x":0,"y":-0}]}',
].join('');
